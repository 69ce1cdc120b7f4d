package io.gpupass.bench.driver;

import java.util.Locale;

/** The parts of the benchmark, in the order in which they run by default. */
enum Section {
    HEADLINE,
    ACCURACY,
    HOST,
    EARLY,
    STARTUP,
    INHERITED,
    HEAP,
    SHAPES,
    RUN,
    PEER,
    DRAWS,
    OPENGL,
    CALLS,
    IDLE,
    CPU,
    MEMORY,
    SOAK;

    void run(Bench bench) {
        switch (this) {
            case HEADLINE -> FrameTimes.headline(bench);
            case ACCURACY -> Accuracy.run(bench);
            case HOST -> HostCost.run(bench);
            case EARLY -> EarlyCost.run(bench);
            case STARTUP -> StartUp.run(bench);
            case INHERITED -> Inherited.run(bench);
            case HEAP -> Heap.run(bench);
            case SHAPES -> FrameTimes.shapes(bench);
            case RUN -> FrameTimes.underRun(bench);
            case PEER -> FrameTimes.peer(bench);
            case DRAWS -> DrawCosts.run(bench);
            case OPENGL -> OpenGlCosts.run(bench);
            case CALLS -> CallCosts.run(bench);
            case IDLE -> IdleTimes.run(bench);
            case CPU -> SamplingCosts.run(bench);
            case MEMORY -> MemoryCosts.run(bench);
            case SOAK -> Soak.run(bench);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
