package io.gpupass.timing.hitch;

import io.gpupass.model.Hitch;
import java.util.ArrayList;
import java.util.List;

/** Holds back the slow frames of a program's start. Such a frame is a hitch only if the same stutter comes again soon. */
final class StartUp {
    private static final int FIRST_FRAME_AFTER = 30;

    /** A stutter that comes later than this is no repeat of one at the start. */
    private static final int LAST_REPEAT_FRAME = 150;

    private final List<SampledHitch> held = new ArrayList<>();

    /** Returns the hitches that now count: none, or the held ones that this one repeats and then this one. */
    List<SampledHitch> admit(SampledHitch found, long framesSeen) {
        if (framesSeen < FIRST_FRAME_AFTER) {
            held.add(found);
            return List.of();
        }
        List<SampledHitch> counted = new ArrayList<>(held);
        counted.removeIf(early -> framesSeen > LAST_REPEAT_FRAME || !areAlike(early.hitch(), found.hitch()));
        held.removeAll(counted);
        counted.add(found);
        return counted;
    }

    /** Their stacks are not compared, since sampling may not have begun by the first. */
    private static boolean areAlike(Hitch one, Hitch other) {
        return one.cause() == other.cause()
                && one.label().equals(other.label())
                && Math.min(one.frameNs(), other.frameNs()) >= Math.max(one.frameNs(), other.frameNs()) * 2 / 3;
    }
}
