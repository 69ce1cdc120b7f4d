package io.gpupass.analysis.compare;

import io.gpupass.analysis.FrameRate;
import io.gpupass.analysis.read.Printed;
import java.util.Arrays;

/** What a player felt of a run's judged frames: their times by the wall clock, and the hitches among them. */
final class Pace {
    private final long expectedFrames;
    private final FrameSeries times = new FrameSeries();
    private final FrameRate.Counter all;
    private final FrameRate.Counter[] stretches = new FrameRate.Counter[FrameSeries.STRETCHES];
    private long hitches;

    Pace(long expectedFrames) {
        this.expectedFrames = Math.max(1, expectedFrames);
        all = new FrameRate.Counter(this.expectedFrames);
        Arrays.setAll(stretches, stretch -> new FrameRate.Counter(this.expectedFrames / stretches.length + 1));
    }

    /** The time for which the program waited for input is not judged. */
    void add(long wallNs, long pausedNs, boolean isHitch) {
        stretches[(int) (times.frames() * stretches.length / expectedFrames)].add(wallNs, pausedNs);
        times.add(times.frames(), wallNs - pausedNs);
        all.add(wallNs, pausedNs);
        hitches += isHitch ? 1 : 0;
    }

    FrameRate rate() {
        return all.rate();
    }

    long hitches() {
        return hitches;
    }

    /** Returns the mean frame time of each stretch. */
    double[] framesMs() {
        return times.stretchesMs(0, 1);
    }

    /** Returns the mean time of the slowest hundredth of each stretch's frames. */
    double[] slowestFramesMs() {
        return Arrays.stream(stretches)
                .mapToDouble(stretch -> stretch.rate().low1PercentFps())
                .map(fps -> fps > 0 ? 1e3 / fps : 0)
                .toArray();
    }

    String describe() {
        FrameRate rate = rate();
        return Printed.decimal(rate.fps(), 1) + " frames a second, 1% low " + Printed.decimal(rate.low1PercentFps(), 1)
                + ", " + Printed.count(hitches, "hitch", "hitches");
    }
}
