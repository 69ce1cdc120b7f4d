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

    long median() {
        return exceededBy((size - 1) / 2);
    }

    /** Returns the value that this many others are above, or equal to. */
    long exceededBy(int others) {
        System.arraycopy(values, 0, sorted, 0, size);
        Arrays.sort(sorted, 0, size);
        return sorted[size - 1 - others];
    }
}
