package io.gpupass.bench.driver;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A median with its 95% confidence interval, which assumes nothing of the distribution. Under six values the interval
 * is their whole range, and less sure than that.
 */
record Estimate(double median, double low, double high) {
    static Estimate of(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int outside = Math.max(0, new BinomialDistribution(sorted.length, 0.5).inverseCumulativeProbability(0.025) - 1);
        return new Estimate(StatUtils.percentile(sorted, 50), sorted[outside], sorted[sorted.length - 1 - outside]);
    }

    /** Of ratios within each round. */
    static Estimate ratio(double[] values, double[] bases) {
        return paired(values, bases, (value, base) -> value / base);
    }

    static Estimate difference(double[] values, double[] bases) {
        return paired(values, bases, (value, base) -> value - base);
    }

    private static Estimate paired(double[] values, double[] bases, DoubleBinaryOperator compare) {
        return of(IntStream.range(0, values.length)
                .mapToDouble(round -> compare.applyAsDouble(values[round], bases[round]))
                .toArray());
    }

    String format(String number) {
        return String.format(Locale.ROOT, number + " (" + number + " to " + number + ")", median, low, high);
    }
}
