package io.gpupass.vulkan.record;

import io.gpupass.frames.Cause;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The device's query pools. Command pools come here only when their own {@link Leases} have nothing that fits. */
final class QueryPools {

    /** From here on, recordings set no queries aside for parts that they may never have. */
    private static final int MANY_POOLS = 32;

    private static final int MAX_FAILURES = 8;

    private final DeviceContext device;
    final int queries;

    private final List<QueryPool> pools = new ArrayList<>();
    private final Set<Leases> holders = ConcurrentHashMap.newKeySet();

    /** The leases of destroyed command pools whose queries are still to be read. */
    private final Set<Leases> orphans = ConcurrentHashMap.newKeySet();

    volatile int count;
    private int failures;

    QueryPools(DeviceContext device) {
        this.device = device;
        queries = Math.min(device.options.queries(), device.traits.driver().maxPoolQueries());
    }

    boolean isScarce() {
        return count >= MANY_POOLS;
    }

    /** Returns why {@link #lease} has returned null. */
    Cause shortage() {
        return count >= DeviceContext.MAX_QUERY_POOLS ? VulkanCause.POOLS_FULL : VulkanCause.CALL_FAILED;
    }

    Leases newHolder() {
        Leases leases = new Leases(this);
        holders.add(leases);
        return leases;
    }

    void dismiss(Leases leases) {
        holders.remove(leases);
        orphans.add(leases);
        orphans.removeIf(Leases::surrender);
    }

    /**
     * Leases from at most this many of the oldest pools. Only a lease that may use all pools takes the spare queries of other command pools. The caller holds no lock of a {@link Leases}.
     */
    @Nullable
    QueryRun lease(int size, int maxPools) {
        QueryRun run = find(size, maxPools);
        if (run == null && !orphans.isEmpty()) {
            orphans.removeIf(Leases::surrender);
            run = find(size, maxPools);
        }
        if (run == null && count < maxPools) {
            run = grow(size, maxPools);
        }
        if (run == null && maxPools == DeviceContext.MAX_QUERY_POOLS) {
            holders.forEach(Leases::surrender);
            run = find(size, maxPools);
        }
        return run;
    }

    synchronized void release(QueryRun run) {
        run.pool.leased.clear(run.first, run.first + run.size);
        run.pool.free += run.size;
    }

    /** Returns the statistics pool that goes with a timestamp pool, creating it on first use. Zero if that fails. */
    long statistics(QueryPool pool, QueryType type) {
        long handle = pool.statistics(type);
        return handle != 0 ? handle : createStatistics(pool, type);
    }

    private synchronized long createStatistics(QueryPool pool, QueryType type) {
        if (pool.statistics(type) == 0) {
            if (type == QueryType.ALL_STATISTICS) {
                pool.allStatistics = create(type);
            } else {
                pool.computeStatistics = create(type);
            }
        }
        return pool.statistics(type);
    }

    private synchronized @Nullable QueryRun find(int size, int maxPools) {
        for (int i = 0; i < Math.min(pools.size(), maxPools); i++) {
            QueryPool pool = pools.get(i);
            for (int first = pool.leased.nextClearBit(0); pool.free >= size && first + size <= queries; ) {
                int next = pool.leased.nextSetBit(first);
                if (next < 0 || next >= first + size) {
                    pool.leased.set(first, first + size);
                    pool.free -= size;
                    return new QueryRun(pool, first, size);
                }
                first = pool.leased.nextClearBit(next);
            }
        }
        return null;
    }

    private synchronized @Nullable QueryRun grow(int size, int maxPools) {
        QueryRun raced = find(size, maxPools);
        long handle = raced == null && pools.size() < maxPools ? create(QueryType.TIMESTAMP) : 0;
        if (handle == 0) {
            return raced;
        }
        pools.add(new QueryPool(handle, queries));
        count = pools.size();
        return find(size, maxPools);
    }

    private synchronized long create(QueryType type) {
        try {
            return failures < MAX_FAILURES ? device.gpu.createQueryPool(type, queries) : 0;
        } catch (GpuException e) {
            failures++;
            device.failed(e);
            return 0;
        }
    }
}
