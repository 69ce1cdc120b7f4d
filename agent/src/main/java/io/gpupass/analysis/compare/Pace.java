package io.gpupass.analysis.compare;

import io.gpupass.analysis.FrameRate;
import io.gpupass.analysis.read.Printed;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** What a player felt of a run's judged frames: their times by the wall clock, and the hitches among them. */
final class Pace {
    final FrameRate.Counter all;
    long hitches;

    private final FrameRate.Counter[] stretches = new FrameRate.Counter[FrameSeries.STRETCHES];
    private final long maxFrames;
    private long frames;

    Pace(long maxFrames) {
        this.maxFrames = maxFrames;
        all = new FrameRate.Counter(maxFrames);
        Arrays.setAll(stretches, stretch -> new FrameRate.Counter(maxFrames / stretches.length + 1));
    }

    /** The stretches leave out the time for which the program waited for input, so that it is not judged. */
    void add(long wallNs, long feltNs, boolean isHitch) {
        stretches[(int) (frames++ * stretches.length / maxFrames)].add(feltNs, feltNs);
        all.add(wallNs, feltNs);
        hitches += isHitch ? 1 : 0;
    }

    /** Returns, for each stretch, the frame time at one of its rates. */
    double[] stretchesMs(ToDoubleFunction<FrameRate> figure) {
        return Arrays.stream(stretches)
                .map(FrameRate.Counter::rate)
                .mapToDouble(figure)
                .map(fps -> fps > 0 ? 1e3 / fps : 0)
                .toArray();
    }

    String describe() {
        FrameRate rate = all.rate();
        return Printed.decimal(rate.fps(), 1) + " frames a second, 1% low " + Printed.decimal(rate.low1PercentFps(), 1)
                + ", " + Printed.count(hitches, "hitch", "hitches");
    }
}
