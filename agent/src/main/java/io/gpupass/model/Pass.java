package io.gpupass.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a pass.
 *
 * @param label an id of the device's {@link NameDirectory}
 * @param startNs since its queue's {@link Frame.Origin}
 * @param exclusiveNs its time after the end of every pass before it on its queue
 * @param statistics null when they were not measured
 * @param commands its draws, or its dispatches if it is no render pass; 0 if its frame's calls were not counted
 * @param width that of a render pass's target, or 0
 */
public record Pass(
        int label,
        PassKind kind,
        int queue,
        long startNs,
        long durationNs,
        long exclusiveNs,
        long workgroups,
        @Nullable Statistics statistics,
        List<Part> parts,
        List<DrawSample> draws,
        int commands,
        int width,
        int height) {

    public int drawCount() {
        return kind == PassKind.RENDER ? commands : 0;
    }

    public int dispatchCount() {
        return commands - drawCount();
    }

    /** Returns true if it has shader invocations that were not counted. */
    public boolean isUncounted() {
        return statistics == null && kind.isCountable();
    }

    /** A label region or subpass inside the pass; {@code startNs} counts from the same origin. */
    public record Part(int label, long startNs, long durationNs) {}
}
