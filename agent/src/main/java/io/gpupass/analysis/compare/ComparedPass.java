package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.Printed;
import java.util.List;

/**
 * One row of a comparison by time. Times are milliseconds a frame, and NaN for a run that lacks the pass.
 *
 * @param noise what unchanged runs may differ by, as a fraction of {@code baseMs}; NaN if the pass was not judged
 */
public record ComparedPass(String label, double baseMs, double newMs, double noise, PassVerdict verdict) {
    static ComparedPass judged(Change change, double threshold) {
        PassVerdict verdict;
        if (change.isSlower(threshold)) {
            verdict = PassVerdict.SLOWER;
        } else if (change.isFaster(threshold)) {
            verdict = PassVerdict.FASTER;
        } else {
            verdict = Math.abs(change.fraction()) > threshold ? PassVerdict.IN_NOISE : PassVerdict.OK;
        }
        return new ComparedPass(change.label(), change.baseMs(), change.newMs(), change.noise(), verdict);
    }

    public boolean isJudged() {
        return !Double.isNaN(noise);
    }

    /** Returns 0.1 for a pass that takes 10% longer than it did. */
    public double fraction() {
        return newMs / baseMs - 1;
    }

    String noiseText() {
        return "\u00b1" + Printed.percent(noise);
    }

    List<String> cells() {
        return List.of(
                ms(baseMs),
                ms(newMs),
                isJudged() ? RunPair.signed(fraction()) : "",
                isJudged() ? noiseText() : "",
                verdict.text(),
                label);
    }

    private static String ms(double ms) {
        return Double.isNaN(ms) ? "-" : Printed.ms(ms);
    }
}
