package io.gpupass.vulkan.record;

import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryType;

/**
 * Consecutive queries that one recording leases. Unused ones are not handed back early, because the recording's
 * reset would go on clearing queries that another has written, and a copy would wait for them for ever.
 */
public final class QueryRun {
    final QueryPool pool;
    public final int first;
    final int size;

    /** How many the recording resets. Only those may be written (00830). */
    int reset;

    /** True if the reset stands in the command buffer, and false if it was made from the host. */
    public boolean isResetInBuffer;

    /** How many results it has. They are used in order, so that a read never meets an unwritten query. */
    public int used;

    /** How many queries lie between one result and the next. Draws may need more than one, as with multiview. */
    public int stride;

    /** How many reads of it are pending. Until none is, no other recording gets it. The device's lock guards changes. */
    public volatile int readers;

    QueryRun(QueryPool pool, int first, int size) {
        this.pool = pool;
        this.first = first;
        this.size = size;
    }

    public QueryType type() {
        return pool.type;
    }

    public long poolHandle() {
        return pool.handle;
    }

    public void resetOnHost(Gpu gpu) {
        gpu.resetQueriesOnHost(pool.handle, first, reset);
    }

    int nextQuery() {
        return first + used * stride;
    }
}
