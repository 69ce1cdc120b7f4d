package io.gpupass.vulkan.record;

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

    boolean statisticsReset;
    int statistics;

    QueryRun(QueryPool pool, int first, int size) {
        this.pool = pool;
        this.first = first;
        this.size = size;
    }

    /** A pass has one statistics query and at least two timestamps. */
    int statisticsToReset() {
        return (reset + 1) / 2;
    }
}
