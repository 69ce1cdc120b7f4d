package io.gpupass.analysis.compare;

import io.gpupass.model.Pass;

/** What the passes of one name did in the judged frames of one run. */
@SuppressWarnings("EnumOrdinal") // The ordinals only index an array of this class.
final class PassSamples {
    private static final WorkCounter[] COUNTERS = WorkCounter.values();

    private final FrameSeries times = new FrameSeries();
    private final long[] counts = new long[COUNTERS.length];
    private long passesWithStatistics;
    private long frameNs;

    void add(Pass pass) {
        frameNs += pass.durationNs();
        passesWithStatistics += pass.statistics() == null ? 0 : 1;
        for (WorkCounter counter : COUNTERS) {
            counts[counter.ordinal()] += counter.of(pass);
        }
    }

    /** Call this once after each frame in which a pass was added. */
    void endFrame(long place) {
        times.add(place, frameNs);
        frameNs = 0;
    }

    FrameSeries times() {
        return times;
    }

    boolean hasStatistics() {
        return passesWithStatistics > 0;
    }

    boolean hasPartialStatistics() {
        return hasStatistics() && passesWithStatistics < counts[WorkCounter.PASSES.ordinal()];
    }

    /** If only some of the passes have statistics, the others are taken to be like them. */
    double total(WorkCounter counter) {
        double total = (double) counts[counter.ordinal()];
        return counter.needsStatistics() && hasPartialStatistics()
                ? total * total(WorkCounter.PASSES) / (double) passesWithStatistics
                : total;
    }
}
