package io.gpupass.analysis.compare;

import io.gpupass.model.Pass;

/** What the passes of one name did in the judged frames of one run. */
@SuppressWarnings("EnumOrdinal") // The ordinals only index an array of this class.
final class PassSamples {
    private static final WorkCounter[] COUNTERS = WorkCounter.values();

    private final FrameSeries times = new FrameSeries();
    private final long[] counts = new long[COUNTERS.length];
    private long passesWithStatistics;
    private long uncountedPasses;
    private long frameNs;

    void add(Pass pass) {
        frameNs += pass.durationNs();
        passesWithStatistics += pass.statistics() == null ? 0 : 1;
        uncountedPasses += pass.isUncounted() ? 1 : 0;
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
        return hasStatistics() && uncountedPasses > 0;
    }

    /** Returns true if shaders ran whose invocations cannot even be estimated. */
    boolean lacksStatistics() {
        return !hasStatistics() && uncountedPasses > 0;
    }

    /** If only some of the render and compute passes have statistics, the others are taken to be like them. */
    double total(WorkCounter counter) {
        double total = (double) counts[counter.ordinal()];
        return counter.needsStatistics() && hasPartialStatistics()
                ? total * (double) (passesWithStatistics + uncountedPasses) / (double) passesWithStatistics
                : total;
    }
}
