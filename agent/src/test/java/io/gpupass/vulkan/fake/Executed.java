package io.gpupass.vulkan.fake;

import io.gpupass.model.PassKind;

/** The truth about one submitted run of a pass or of a part. Its ticks are zero until the queue gets there. */
public final class Executed {
    final PassKind kind;
    final boolean part;
    long frame;

    /** True if timing was paused when it was submitted. */
    boolean paused;

    /** The open regions, or for a part its own; empty when there are none. */
    final String label;

    public long beginTick;
    public long endTick;
    boolean published;

    Executed(PassKind kind, boolean part, String label, long frame) {
        this.kind = kind;
        this.part = part;
        this.label = label;
        this.frame = frame;
    }
}
