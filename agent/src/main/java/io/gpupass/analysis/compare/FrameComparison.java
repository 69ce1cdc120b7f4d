package io.gpupass.analysis.compare;

import io.gpupass.analysis.FrameRate;
import io.gpupass.analysis.read.Printed;
import java.io.IOException;
import java.util.function.ToDoubleFunction;

/** Judges what a player feels: the frame rate, its 1% low and the hitches. */
final class FrameComparison extends Comparison {
    /** The slowest frames are the ones that the system's other work hits, so they vary by this much more. */
    private static final double LOW_DRIFT = 0.25;

    /** The scheduler alone makes a frame this much later. */
    private static final double LOW_NOISE_MS = 4;

    /** The hitches of equal runs fall on either by chance. This many deviations make 8 against none a regression. */
    private static final double HITCH_DEVIATIONS = 2.8;

    /** Hitches that other work on the machine causes come in bursts, so their number drifts by this fraction too. */
    private static final double HITCH_DRIFT = 0.5;

    FrameComparison(Runs runs) throws IOException {
        super(runs, Measure.FRAME, "base", "new", "change", "verdict", "figure");
        requireLikeFrames();
        // No other pass shows how far a whole run has drifted, so the most that counts as drift is allowed.
        judgeRate("frames a second", FrameRate::fps, Change.MAX_DRIFT, 0);
        judgeRate("1% low", FrameRate::low1PercentFps, LOW_DRIFT, LOW_NOISE_MS);
        judgeHitches((double) base.pace.hitches, (double) next.pace.hitches);
        conclude("No figure is worse by more than both " + runs.thresholdText() + " and its noise.");
    }

    /** The stretches decide, so that a stray stall does not, and the figure of the whole run must agree. */
    private void judgeRate(String figure, ToDoubleFunction<FrameRate> rate, double drift, double noiseMs) {
        Change times = Change.of(figure, base.pace.stretchesMs(rate), next.pace.stretchesMs(rate));
        double baseFps = rate.applyAsDouble(base.pace.all.rate());
        double newFps = rate.applyAsDouble(next.pace.all.rate());
        boolean sure = times.noisier(drift + noiseMs / times.baseMs()).isBeyondNoise()
                && Math.signum(baseFps - newFps) * times.fraction() > runs.threshold();
        // Times are in the inverse ratio of their rates.
        String verdict = verdict(newFps, baseFps, sure);
        addFigure(figure, Printed.decimal(baseFps, 1), Printed.decimal(newFps, 1), change(baseFps, newFps), verdict);
    }

    private void judgeHitches(double before, double after) {
        double share = (double) next.report.frames() / (double) (base.report.frames() + next.report.frames());
        double excess = after - (before + after) * share;
        double deviation = Math.sqrt((before + after) * share * (1 - share));
        double drift = HITCH_DRIFT * Math.min(before * share, after * (1 - share));
        boolean sure = Math.abs(excess) > HITCH_DEVIATIONS * deviation + drift;
        String verdict = verdict(base.perFrame(before), next.perFrame(after), sure);
        addFigure("hitches", Printed.count((long) before), Printed.count((long) after), "", verdict);
    }
}
