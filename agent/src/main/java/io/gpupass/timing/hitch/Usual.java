package io.gpupass.timing.hitch;

import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;

/** What recent frames of one kind took, by which the next one is judged. */
final class Usual {
    /** A hitch takes at least this much longer than usual. */
    static final long MIN_EXCESS_NS = 10_000_000;

    /** Fewer frames than this say too little about what is usual. */
    private static final int MIN_FRAMES = 8;

    private static final int LASTING_FRAMES = 6;

    private final Recent times;
    private final Recent active;
    private final Recent blocked;
    private final Recent work;
    private final UsualPasses passes;

    Usual(NameDirectory names, long[] scratch) {
        times = new Recent(scratch);
        active = new Recent(scratch);
        blocked = new Recent(scratch);
        work = new Recent(scratch);
        passes = new UsualPasses(names);
    }

    /** A frame's time is its wall time without any pause, or the GPU's time if that is longer. */
    static long timeOf(Frame frame, long awakeNs) {
        return Math.max(awakeNs, frame.activeNs());
    }

    void add(Frame frame, long awakeNs) {
        times.add(timeOf(frame, awakeNs));
        active.add(frame.activeNs());
        blocked.add(frame.host().blockedNs());
        work.add(awakeNs - frame.host().blockedNs());
        passes.add(frame);
    }

    boolean isKnown() {
        return times.size() >= MIN_FRAMES;
    }

    long timeNs() {
        return times.median();
    }

    long activeNs() {
        return active.median();
    }

    long blockedNs() {
        return blocked.median();
    }

    long workNs() {
        return work.median();
    }

    UsualPasses.Culprit grownMost(Frame frame) {
        return passes.grownMost(frame);
    }

    boolean isHitch(long timeNs) {
        long usualNs = timeNs();
        return timeNs >= 2 * usualNs && timeNs >= usualNs + MIN_EXCESS_NS && !hasLasted(timeNs);
    }

    /** A frame that has taken this long may become a hitch. It is early enough for a sample inside the shortest. */
    long lateAfterNs() {
        return Math.max(timeNs() * 5 / 4, MIN_EXCESS_NS);
    }

    /** A time that the last few frames have all come close to is a lasting change, and no stutter. */
    private boolean hasLasted(long timeNs) {
        return times.leastOfLast(LASTING_FRAMES) >= timeNs * 2 / 3;
    }
}
