package io.gpupass.analysis.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * One label's time a frame in two runs.
 *
 * @param noise what unchanged runs may differ by, as a fraction of {@code baseMs}
 */
record Change(String label, double baseMs, double newMs, double noise) {
    /** This many of the fastest and of the slowest stretches are left out, so that a stray stall decides nothing. */
    private static final int TRIMMED = 2;

    /**
     * The noise is this many times the winsorized standard deviation of the stretches. That deviation is not divided by
     * the root of their number, because the mean of a whole run varies about as much as the mean of one stretch.
     */
    private static final double DEVIATIONS = 3.5;

    /** The agent cannot measure a smaller difference than this. */
    private static final double MIN_NOISE_MS = 0.0005;

    /** Up to this fraction, a change that all passes share counts as noise, such as a change of GPU clock. */
    static final double MAX_DRIFT = 0.10;

    private static final int MIN_OTHER_PASSES = 2;
    private static final double DRIFT_DEVIATIONS = 3;

    /** Stretches are paired by their place in the run, so that a scene's own ups and downs cancel. */
    static Change of(String label, double[] base, double[] next) {
        double[] differences = new double[base.length];
        Arrays.setAll(differences, i -> next[i] - base[i]);
        double baseMs = trimmedMean(base);
        double noiseMs = Math.min(DEVIATIONS * winsorizedDeviation(differences), baseMs * noiseOfRatios(base, next));
        double newMs = Math.max(0, baseMs + trimmedMean(differences));
        return new Change(label, baseMs, newMs, Math.max(MIN_NOISE_MS, noiseMs) / baseMs);
    }

    /**
     * A pass that has become several times slower has ups and downs that are several times larger too. Its differences
     * then scatter so widely that they would hide the slowdown, while its ratios agree.
     */
    private static double noiseOfRatios(double[] base, double[] next) {
        double[] logRatios = new double[base.length];
        Arrays.setAll(logRatios, i -> Math.log((next[i] + MIN_NOISE_MS) / (base[i] + MIN_NOISE_MS)));
        return Math.expm1(DEVIATIONS * winsorizedDeviation(logRatios));
    }

    /**
     * Returns a change for each label that ran steadily in both runs. One run can be slower from start to end, which
     * its stretches do not reveal. The other passes do reveal it, so their drift is added to each label's noise.
     */
    static List<Change> between(Map<String, double[]> base, Map<String, double[]> next) {
        List<Change> changes = new ArrayList<>();
        base.forEach((label, before) -> {
            double[] after = next.get(label);
            if (after != null && isSteady(before) && isSteady(after)) {
                changes.add(of(label, before, after));
            }
        });
        List<Change> result = new ArrayList<>();
        for (Change change : changes) {
            double[] others = changes.stream()
                    .filter(other -> !other.label.equals(change.label))
                    .mapToDouble(Change::fraction)
                    .toArray();
            result.add(change.noisier(drift(others)));
        }
        return result;
    }

    Change noisier(double drift) {
        return new Change(label, baseMs, newMs, noise + drift);
    }

    /** Returns how far a whole run may have drifted, judging by the changes of these passes. */
    static double drift(double[] fractions) {
        if (fractions.length < MIN_OTHER_PASSES) {
            return 0;
        }
        double shift = medianNearerZero(fractions);
        double spread = medianNearerZero(
                Arrays.stream(fractions).map(one -> Math.abs(one - shift)).toArray());
        return Math.min(MAX_DRIFT, Math.abs(shift) + DRIFT_DEVIATIONS * spread);
    }

    /**
     * Returns the median. Of two middle values it takes the one nearer zero, so that a real change in half of the
     * passes is not taken for drift.
     */
    static double medianNearerZero(double[] values) {
        double[] sorted = sorted(values);
        double low = sorted[(sorted.length - 1) / 2];
        double high = sorted[sorted.length / 2];
        return Math.abs(low) < Math.abs(high) ? low : high;
    }

    /** Returns true if the pass ran in every stretch that is not trimmed. */
    static boolean isSteady(double[] stretches) {
        return sorted(stretches)[TRIMMED] > 0;
    }

    static double trimmedMean(double[] stretches) {
        return Arrays.stream(sorted(stretches), TRIMMED, stretches.length - TRIMMED)
                .average()
                .orElseThrow();
    }

    private static double winsorizedDeviation(double[] values) {
        double[] clamped = sorted(values);
        Arrays.fill(clamped, 0, TRIMMED, clamped[TRIMMED]);
        Arrays.fill(clamped, clamped.length - TRIMMED, clamped.length, clamped[clamped.length - TRIMMED - 1]);
        double mean = Arrays.stream(clamped).average().orElseThrow();
        return Math.sqrt(
                Arrays.stream(clamped).map(one -> (one - mean) * (one - mean)).sum() / (clamped.length - 1));
    }

    private static double[] sorted(double[] values) {
        double[] copy = values.clone();
        Arrays.sort(copy);
        return copy;
    }

    double fraction() {
        return newMs / baseMs - 1;
    }

    boolean isBeyondNoise() {
        return Math.abs(fraction()) > noise;
    }

    boolean isSlower(double threshold) {
        return fraction() > Math.max(threshold, noise);
    }
}
