package io.gpupass.timing.stats;

import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/** Gives percentiles in bounded memory. The latest values are kept exactly, and older ones in a sparse HdrHistogram. */
final class Distribution {
    static final int MAX_EXACT_VALUES = 128;

    private final int significantDigits;
    private long[] exact = new long[0];
    private int exactCount;
    private @Nullable Histogram histogram;
    private boolean shared;
    private long count;
    private long max;

    Distribution(int significantDigits) {
        this.significantDigits = significantDigits;
    }

    /**
     * Returns a distribution that takes the next values in place of this one, which stays readable. The two share their
     * storage: the copy appends past this one's values, and replaces the histogram before it first changes it.
     */
    Distribution copy() {
        Distribution copy = new Distribution(significantDigits);
        copy.exact = exact;
        copy.exactCount = exactCount;
        copy.histogram = histogram;
        copy.shared = true;
        copy.count = count;
        copy.max = max;
        return copy;
    }

    long count() {
        return count;
    }

    long max() {
        return max;
    }

    void add(long value) {
        if (exactCount == MAX_EXACT_VALUES) {
            merge(null, exact);
            exact = new long[MAX_EXACT_VALUES];
            exactCount = 0;
        }
        if (exactCount == exact.length) {
            exact = Arrays.copyOf(exact, Math.max(4, 2 * exact.length));
        }
        exact[exactCount++] = value;
        count++;
        max = Math.max(max, value);
    }

    void addAll(Distribution other) {
        for (int i = 0; i < other.exactCount; i++) {
            add(other.exact[i]);
        }
        if (other.histogram != null) {
            merge(other.histogram);
            count += other.count - other.exactCount;
            max = Math.max(max, other.max);
        }
    }

    private void merge(@Nullable Histogram other, long... values) {
        if (shared) {
            histogram = Sparse.add(significantDigits, null, histogram);
            shared = false;
        }
        histogram = Sparse.add(significantDigits, histogram, other, values);
    }

    /**
     * Returns, for each of some ascending percentages, the least value that this percentage of all values does not exceed.
     */
    long[] percentiles(int... percents) {
        long[] sorted = Arrays.copyOf(exact, exactCount);
        Arrays.sort(sorted);
        long[] values = new long[percents.length];
        long seen = 0;
        int at = 0;
        if (histogram != null) {
            for (HistogramIterationValue step : histogram.recordedValues()) {
                long value = Math.min(max, histogram.medianEquivalentValue(step.getValueIteratedTo()));
                for (; at < sorted.length && sorted[at] < value; at++) {
                    offer(sorted[at], seen++, percents, values);
                }
                offer(value, seen, percents, values);
                seen += step.getCountAtValueIteratedTo();
            }
        }
        for (; at < sorted.length; at++) {
            offer(sorted[at], seen++, percents, values);
        }
        return values;
    }

    /**
     * Makes {@code value} the answer for each percentage that the {@code smaller} values before it have not reached.
     */
    private void offer(long value, long smaller, int[] percents, long[] values) {
        for (int i = 0; i < percents.length; i++) {
            if (smaller < Math.max(1, (count * percents[i] + 99) / 100)) {
                values[i] = value;
            }
        }
    }

    /** A class of its own, so that verifying the outer class does not load the library. */
    private static final class Sparse {
        /** Adds to the sum, or to a new histogram if there is none, and returns it. */
        static Histogram add(
                int significantDigits, @Nullable Histogram sumSoFar, @Nullable Histogram more, long... values) {
            Histogram sum = sumSoFar == null ? new PackedHistogram(significantDigits) : sumSoFar;
            if (more != null) {
                for (HistogramIterationValue step : more.recordedValues()) {
                    sum.recordValueWithCount(
                            more.medianEquivalentValue(step.getValueIteratedTo()), step.getCountAtValueIteratedTo());
                }
            }
            for (long value : values) {
                sum.recordValue(value);
            }
            return sum;
        }
    }
}
