package io.gpupass.timing.hitch;

import java.util.Arrays;

/** Keeps one measurement of each of the last frames, such as their length. */
final class Recent {
    static final int FRAMES = 120;

    private final long[] values = new long[FRAMES];
    private final long[] sorted;
    private int size;
    private int next;

    /** {@code sorted} is scratch space of {@link #FRAMES} values, which may be shared. */
    Recent(long[] sorted) {
        this.sorted = sorted;
    }

    void add(long value) {
        values[next] = value;
        next = (next + 1) % FRAMES;
        size = Math.min(size + 1, FRAMES);
    }

    int size() {
        return size;
    }

    /** Of two middle values it takes the lower, so that a stutter in every second frame does not become the usual. */
    long median() {
        System.arraycopy(values, 0, sorted, 0, size);
        Arrays.sort(sorted, 0, size);
        return sorted[(size - 1) / 2];
    }

    long leastOfLast(int count) {
        long least = Long.MAX_VALUE;
        for (int back = 1; back <= count; back++) {
            least = Math.min(least, values[(next - back + FRAMES) % FRAMES]);
        }
        return least;
    }
}
