package io.gpupass.capture;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Batches of one submit that share a copy. It counts for its frame only if the submit succeeds. */
final class Stretch {
    final Set<Cause> causes = EnumSet.noneOf(Cause.class);
    Frame frame;

    @Nullable
    Copy copy;

    int passes;
    int dropped;
    boolean makesFrame;
    boolean endsFrame;

    Stretch(Frame frame) {
        this.frame = frame;
    }

    void reset(Frame newFrame) {
        frame = newFrame;
        copy = null;
        passes = 0;
        dropped = 0;
        causes.clear();
        makesFrame = false;
        endsFrame = false;
    }
}
