package io.gpupass.timing.hitch;

import java.util.Arrays;

/** Keeps one measurement of each of the last frames, such as their length. */
final class Recent {
    static final int FRAMES = 120;

    private final long[] values = new long[FRAMES];
    private final long[] sorted = new long[FRAMES];
    private int size;
    private int next;

    void add(long value) {
        values[next] = value;
        next = (next + 1) % FRAMES;
        size = Math.min(size + 1, FRAMES);
    }

    int size() {
        return size;
    }

    long median() {
        System.arraycopy(values, 0, sorted, 0, size);
        Arrays.sort(sorted, 0, size);
        return sorted[size / 2];
    }

    int countAtLeast(long value) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += values[i] >= value ? 1 : 0;
        }
        return count;
    }
}
