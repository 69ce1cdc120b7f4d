package io.gpupass.vulkan.record;

import io.gpupass.vulkan.driver.QueryType;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One of the agent's query pools, and which of its queries are leased. The lock of {@link QueryPools} guards it. */
final class QueryPool {
    final QueryType type;
    final long handle;
    private final BitSet leased = new BitSet();
    private final int size;
    private int free;

    QueryPool(QueryType type, long handle, int size) {
        this.type = type;
        this.handle = handle;
        this.size = size;
        free = size;
    }

    /** Leases the first gap that is large enough. Returns null if there is none. */
    @Nullable
    QueryRun lease(int queries) {
        for (int first = leased.nextClearBit(0); free >= queries && first + queries <= size; ) {
            int next = leased.nextSetBit(first);
            if (next < 0 || next >= first + queries) {
                leased.set(first, first + queries);
                free -= queries;
                return new QueryRun(this, first, queries);
            }
            first = leased.nextClearBit(next);
        }
        return null;
    }

    /** Ends the lease and returns true, unless a read of the run is pending. */
    static boolean freeIfUnread(QueryRun run) {
        if (run.readers > 0) {
            return false;
        }
        run.pool.leased.clear(run.first, run.first + run.size);
        run.pool.free += run.size;
        return true;
    }
}
