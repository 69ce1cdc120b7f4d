package io.gpupass.timing.stats;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.BiConsumer;
import org.HdrHistogram.HistogramIterationValue;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/** Gives percentiles in bounded memory. The latest values are kept exactly, and older ones in a sparse HdrHistogram. */
final class Distribution {
    static final int MAX_EXACT_VALUES = 128;

    private final int significantDigits;
    private long[] exact = {};
    private int exactCount;
    private @Nullable PackedHistogram older;
    private boolean shared;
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
        copy.older = older;
        copy.shared = true;
        copy.max = max;
        return copy;
    }

    void add(long value) {
        if (exactCount == MAX_EXACT_VALUES) {
            if (older == null || shared) {
                PackedHistogram own = new PackedHistogram(significantDigits);
                forEachOlder(own::recordValueWithCount);
                older = own;
                shared = false;
            }
            Arrays.stream(exact).forEach(older::recordValue);
            exact = new long[MAX_EXACT_VALUES];
            exactCount = 0;
        } else if (exactCount == exact.length) {
            exact = Arrays.copyOf(exact, Math.max(4, 2 * exact.length));
        }
        exact[exactCount++] = value;
        max = Math.max(max, value);
    }

    /** Adds how often each value has come. The greatest is there exactly, even if its count is with a rounded one. */
    void addTo(NavigableMap<Long, Long> counts) {
        BiConsumer<Long, Long> add = (value, count) -> counts.put(value, counts.getOrDefault(value, 0L) + count);
        forEachOlder(add);
        for (int i = 0; i < exactCount; i++) {
            add.accept(exact[i], 1L);
        }
        add.accept(max, 0L);
    }

    private void forEachOlder(BiConsumer<Long, Long> valueAndCount) {
        if (older != null) {
            for (HistogramIterationValue step : older.recordedValues()) {
                long value = Math.min(max, older.medianEquivalentValue(step.getValueIteratedTo()));
                valueAndCount.accept(value, step.getCountAtValueIteratedTo());
            }
        }
    }

    /** Returns the least value that this percentage of all values does not exceed. */
    static long percentile(NavigableMap<Long, Long> counts, int percent) {
        long left = (counts.values().stream().mapToLong(count -> count).sum() * percent + 99) / 100;
        for (Map.Entry<Long, Long> count : counts.entrySet()) {
            left -= count.getValue();
            if (left <= 0) {
                return count.getKey();
            }
        }
        return 0;
    }
}
