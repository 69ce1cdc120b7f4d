package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.Printed;
import java.io.IOException;
import java.util.List;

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

    FrameComparison(Runs recorded) throws IOException {
        super(RunPair.afterWarmUp(recorded), "base", "new", "change", "verdict", "figure");
        Pace base = runs.base().pace();
        Pace next = runs.next().pace();
        // No other pass shows how far a whole run has drifted, so the most that counts as drift is allowed.
        Change frames =
                Change.of("frames a second", base.framesMs(), next.framesMs()).noisier(Change.MAX_DRIFT);
        judgeRate(frames, base.rate().fps(), next.rate().fps());
        Change low = Change.of("1% low", base.slowestFramesMs(), next.slowestFramesMs());
        judgeRate(
                low.noisier(LOW_DRIFT + LOW_NOISE_MS / low.baseMs()),
                base.rate().low1PercentFps(),
                next.rate().low1PercentFps());
        judgeHitches(base.hitches(), next.hitches());
    }

    /** The stretches decide, so that a stray stall does not, and the figure of the whole run must agree. */
    private void judgeRate(Change times, double baseFps, double newFps) {
        double longer = baseFps / newFps - 1;
        add(
                times.label(),
                Printed.decimal(baseFps, 1),
                Printed.decimal(newFps, 1),
                RunPair.change(baseFps, newFps),
                longer,
                longer > 0 ? times.isSlower(runs.threshold()) : times.isFaster(runs.threshold()));
    }

    private void judgeHitches(long base, long next) {
        double share = (double) runs.next().frames()
                / (double) (runs.base().frames() + runs.next().frames());
        double excess = (double) next - (double) (base + next) * share;
        double deviation = Math.sqrt((double) (base + next) * share * (1 - share));
        double more = base + next == 0 ? 0 : (double) next / share / ((double) base / (1 - share)) - 1;
        double drift = HITCH_DRIFT * Math.min((double) base * share, (double) next * (1 - share));
        add(
                "hitches",
                Printed.count(base),
                Printed.count(next),
                "",
                more,
                Math.abs(excess) > HITCH_DEVIATIONS * deviation + drift);
    }

    private void add(String figure, String base, String next, String change, double worseBy, boolean beyondNoise) {
        String verdict = "ok";
        if (Math.abs(worseBy) > runs.threshold()) {
            verdict = !beyondNoise ? "in noise" : worseBy > 0 ? "WORSE" : "better";
        }
        table.add(List.of(base, next, change, verdict, figure));
        if (verdict.equals("WORSE")) {
            regressions.add("Regression: " + figure + " went from " + base + " to " + next + ".");
        }
    }

    @Override
    String noRegression() {
        return "No figure is worse by more than both " + runs.thresholdText() + " and its noise.";
    }
}
