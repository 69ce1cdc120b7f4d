package io.gpupass.timing.stats;

import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/** Percentiles in bounded memory: exact while there are few values, from a sparse HdrHistogram after that. */
public final class Distribution {
    public static final int MAX_EXACT_VALUES = 128;

    private final int significantDigits;
    private long[] exact = new long[0];
    private @Nullable Histogram histogram;
    private long count;
    private long max;

    public Distribution(int significantDigits) {
        this.significantDigits = significantDigits;
    }

    public long count() {
        return count;
    }

    public long max() {
        return max;
    }

    public void add(long value) {
        if (histogram == null && count < MAX_EXACT_VALUES) {
            if (count == exact.length) {
                exact = Arrays.copyOf(exact, Math.max(4, 2 * exact.length));
            }
            exact[(int) count] = value;
        } else {
            spill().recordValue(value);
        }
        count++;
        max = Math.max(max, value);
    }

    void addAll(Distribution other) {
        if (other.histogram == null) {
            for (int i = 0; i < other.count; i++) {
                add(other.exact[i]);
            }
            return;
        }
        for (HistogramIterationValue step : other.histogram.recordedValues()) {
            long value = other.histogram.medianEquivalentValue(step.getValueIteratedTo());
            spill().recordValueWithCount(value, step.getCountAtValueIteratedTo());
        }
        count += other.count;
        max = Math.max(max, other.max);
    }

    void clear() {
        histogram = null;
        count = 0;
        max = 0;
    }

    /** For each of some ascending percentages, the least value that this share of all values does not exceed. */
    public long[] percentiles(int... percents) {
        long[] values = new long[percents.length];
        if (histogram == null) {
            Arrays.sort(exact, 0, (int) count);
            for (int i = 0; i < percents.length && count > 0; i++) {
                values[i] = exact[(int) rank(percents[i]) - 1];
            }
            return values;
        }
        int next = 0;
        for (HistogramIterationValue step : histogram.recordedValues()) {
            while (next < percents.length && step.getTotalCountToThisValue() >= rank(percents[next])) {
                values[next++] = Math.min(max, histogram.medianEquivalentValue(step.getValueIteratedTo()));
            }
        }
        return values;
    }

    private long rank(int percent) {
        return Math.max(1, (count * percent + 99) / 100);
    }

    private Histogram spill() {
        if (histogram == null) {
            histogram = Sparse.create(significantDigits);
            for (int i = 0; i < count; i++) {
                histogram.recordValue(exact[i]);
            }
            exact = new long[0];
        }
        return histogram;
    }

    /** Apart, so that verifying the outer class does not load the library. */
    private static final class Sparse {
        static Histogram create(int significantDigits) {
            return new PackedHistogram(significantDigits);
        }
    }
}
