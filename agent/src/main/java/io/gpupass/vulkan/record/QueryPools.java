package io.gpupass.vulkan.record;

import io.gpupass.frames.Cause;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The device's query pools. Command pools come here only when their own {@link Leases} have nothing that fits. */
final class QueryPools {
    private static final int MAX_FAILURES = 8;

    private final DeviceContext device;
    private final Map<QueryType, List<QueryPool>> byType = new EnumMap<>(QueryType.class);

    /** The leases of the command pools that are alive. */
    final Set<Leases> holders = ConcurrentHashMap.newKeySet();

    /** The runs that were handed back while a read of them was pending. */
    private final List<QueryRun> returned = new ArrayList<>();

    /** How many queries each pool has. */
    final int queries;

    volatile int timestampPools;
    private int failures;

    QueryPools(DeviceContext device) {
        this.device = device;
        queries = Math.min(device.options.queries(), device.traits.driver().maxPoolQueries());
    }

    /** Returns why {@link #lease} has found no timestamps. */
    Cause shortage() {
        return timestampPools >= DeviceContext.MAX_QUERY_POOLS ? VulkanCause.POOLS_FULL : VulkanCause.CALL_FAILED;
    }

    /**
     * Leases from at most this many of the oldest pools. Only a lease that may use all pools takes the spare queries of
     * other command pools. The caller holds no lock of a {@link Leases}.
     */
    @Nullable
    QueryRun lease(QueryType type, int size, int maxPools) {
        QueryRun run = findOrGrow(type, size, maxPools);
        if (run == null && maxPools == DeviceContext.MAX_QUERY_POOLS) {
            holders.forEach(Leases::surrender);
            run = findOrGrow(type, size, maxPools);
        }
        return run;
    }

    synchronized void takeBack(QueryRun run) {
        if (!QueryPool.freeIfUnread(run)) {
            returned.add(run);
        }
    }

    private synchronized @Nullable QueryRun findOrGrow(QueryType type, int size, int maxPools) {
        returned.removeIf(QueryPool::freeIfUnread);
        List<QueryPool> pools = byType.computeIfAbsent(type, unused -> new ArrayList<>());
        QueryRun run = null;
        for (int i = 0; run == null && i < maxPools && (i < pools.size() || grow(type, pools)); i++) {
            run = pools.get(i).lease(size);
        }
        return run;
    }

    private boolean grow(QueryType type, List<QueryPool> pools) {
        if (failures == MAX_FAILURES) {
            return false;
        }
        try {
            pools.add(new QueryPool(type, device.gpu.createQueryPool(type, queries), queries));
            timestampPools = type == QueryType.TIMESTAMP ? pools.size() : timestampPools;
            return true;
        } catch (GpuException e) {
            failures++;
            device.failed(e);
            return false;
        }
    }
}
