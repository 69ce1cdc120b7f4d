package io.gpupass.vulkan;

/**
 * Consecutive queries that one recording leases. A run is never cut short and handed back in part: the recording's
 * reset would go on clearing queries that another has written, and a copy would wait for them for ever.
 */
final class QueryRun {
    final QueryPool pool;
    final int first;
    final int size;

    /** How many the recording resets. Only those may be written (00830). */
    int reset;

    /** Written in order from the first, so that a copy meets no unwritten query. */
    int stamps;

    boolean statisticsReset;
    int statistics;

    QueryRun(QueryPool pool, int first, int size) {
        this.pool = pool;
        this.first = first;
        this.size = size;
    }
}
