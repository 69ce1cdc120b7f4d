package io.gpupass.vulkan.record;

import io.gpupass.vulkan.driver.QueryType;
import java.util.BitSet;

/** A timestamp pool, and the statistics pools with the same indices. {@link QueryPools}' lock guards its changes. */
final class QueryPool {
    final long timestamps;
    final BitSet leased = new BitSet();
    int free;

    /** A statistics pool is zero until it is created. */
    volatile long allStatistics;

    volatile long computeStatistics;

    QueryPool(long timestamps, int queries) {
        this.timestamps = timestamps;
        free = queries;
    }

    long statistics(QueryType type) {
        return type == QueryType.ALL_STATISTICS ? allStatistics : computeStatistics;
    }
}
