package io.gpupass.analysis.compare;

import java.io.IOException;

/** What {@code compare --by} can judge. */
public enum Measure {
    TIME("SLOWER", "faster"),
    WORK("MORE", "less"),
    FRAME("WORSE", "better"),
    MEMORY("MORE", "less");

    /** The verdict that is a regression. */
    final String worse;

    final String better;

    Measure(String worse, String better) {
        this.worse = worse;
        this.better = better;
    }

    /** Returns true if the figures have noise. They then need a warm-up, and enough frames for statistics. */
    boolean isTimed() {
        return this == TIME || this == FRAME;
    }

    /** Judges one device. Fails with a {@link BadRecording} if the runs do not allow a verdict. */
    public Comparison compare(Runs runs) throws IOException {
        return switch (this) {
            case TIME -> new TimeComparison(runs);
            case WORK -> new WorkComparison(runs);
            case FRAME -> new FrameComparison(runs);
            case MEMORY -> new MemoryComparison(runs);
        };
    }
}
