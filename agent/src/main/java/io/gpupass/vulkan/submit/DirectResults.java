package io.gpupass.vulkan.submit;

import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryResults;
import io.gpupass.vulkan.driver.QueryType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Results that are read straight from the query pools, with no command of the agent's on the queue. */
final class DirectResults implements QueryResults {
    private static final class Range {
        QueryType type = QueryType.TIMESTAMP;
        long pool;
        int first;
        int count;
        int firstWord;
    }

    private final Gpu gpu;
    private final List<Range> ranges = new ArrayList<>(1);
    private long[] words = new long[0];

    /** The first so many ranges have not been read yet. */
    private int unread;

    DirectResults(Gpu gpu) {
        this.gpu = gpu;
    }

    void clear() {
        unread = 0;
    }

    @Override
    public void fetch(QueryType type, long pool, int first, int count, int firstWord) {
        if (unread == ranges.size()) {
            ranges.add(new Range());
        }
        Range range = ranges.get(unread++);
        range.type = type;
        range.pool = pool;
        range.first = first;
        range.count = count;
        range.firstWord = firstWord;
        int end = firstWord + count * type.words;
        if (end > words.length) {
            words = Arrays.copyOf(words, Math.max(end, 2 * words.length));
        }
    }

    /** Starts with the range that the GPU writes last, so that work in progress costs one call. */
    @Override
    public boolean isDone() {
        for (; unread > 0; unread--) {
            Range range = ranges.get(unread - 1);
            if (!gpu.readQueries(range.type, range.pool, range.first, range.count, words, range.firstWord)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public long word(int index) {
        return words[index];
    }
}
