package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import java.io.IOException;

/** What {@code compare --by} can judge. */
public enum Measure {
    TIME(TimeComparison::of, RunPair.MIN_TIMED_FRAMES),
    WORK(WorkComparison::of, 1),
    FRAME(FrameComparison::new, RunPair.MIN_TIMED_FRAMES),
    MEMORY(MemoryComparison::of, 1);

    interface Judge {
        /** Reads both runs. Fails with a {@link BadRecording} if they do not allow a verdict. */
        Comparison of(Runs runs) throws IOException;
    }

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    final Judge judge;

    /** A device with fewer frames, such as a launcher's, is passed over if there is another. */
    final int minFrames;

    Measure(Judge judge, int minFrames) {
        this.judge = judge;
        this.minFrames = minFrames;
    }

    /** Judges one device. Fails with a {@link BadRecording} if the runs do not allow a verdict. */
    public Comparison compare(Runs runs) throws IOException {
        return judge.of(runs);
    }
}
