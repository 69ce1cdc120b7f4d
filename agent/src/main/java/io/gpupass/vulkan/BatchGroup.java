package io.gpupass.vulkan;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Batches of one submit that share a copy. It counts for its frame only if the submit succeeds. */
final class BatchGroup {
    final Set<Cause> causes = EnumSet.noneOf(Cause.class);
    PendingFrame frame;

    @Nullable
    Copy copy;

    int passes;
    int dropped;
    boolean makesFrame;
    boolean endsFrame;

    BatchGroup(PendingFrame frame) {
        this.frame = frame;
    }

    void reset(PendingFrame newFrame) {
        frame = newFrame;
        copy = null;
        passes = 0;
        dropped = 0;
        causes.clear();
        makesFrame = false;
        endsFrame = false;
    }
}
