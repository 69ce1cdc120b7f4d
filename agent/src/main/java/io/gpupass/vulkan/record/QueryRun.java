package io.gpupass.vulkan.record;

import io.gpupass.vulkan.driver.QueryResults;
import io.gpupass.vulkan.driver.QueryType;

/**
 * Consecutive queries that one recording leases. Unused ones are not handed back early, because the recording's
 * reset would go on clearing queries that another has written, and a copy would wait for them for ever.
 */
final class QueryRun {
    final QueryPool pool;
    final int first;
    final int size;

    /** How many the recording resets. Only those may be written (00830). */
    int reset;

    /** How many are written. They are used in order, so that a read never meets an unwritten query. */
    int stamps;

    /** How many queries lie between one timestamp and the next. Draws may need more than one, as with multiview. */
    int stride = 1;

    boolean statisticsReset;
    int statistics;

    QueryRun(QueryPool pool, int first, int size) {
        this.pool = pool;
        this.first = first;
        this.size = size;
    }

    void begin(int toReset, int queriesPerStamp) {
        reset = toReset;
        stride = queriesPerStamp;
        stamps = 0;
        statistics = 0;
        statisticsReset = false;
    }

    /** Asks for the first timestamps. The queries between them are left out, since a driver may never write them. */
    void fetch(QueryResults into, int count, int firstWord) {
        for (int done = 0, step = stride == 1 ? count : 1; done < count; done += step) {
            into.fetch(QueryType.TIMESTAMP, pool.timestamps, first + done * stride, step, firstWord + done);
        }
    }

    /** A pass has one statistics query and at least two timestamps. */
    int statisticsToReset() {
        return (reset + 1) / 2;
    }
}
