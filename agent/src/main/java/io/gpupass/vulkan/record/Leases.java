package io.gpupass.vulkan.record;

import io.gpupass.support.LongMap;
import io.gpupass.vulkan.driver.QueryType;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One command pool's spare query runs. Vulkan gives a command pool to one thread at a time, so the lock is contended
 * only when the device runs out of queries and takes the spare ones back.
 */
final class Leases {
    /** How many runs are tried in search of one that no read is pending on, so that one cannot block the rest. */
    private static final int TRIES = 2;

    final QueryPools pools;

    /** By type and size, oldest first. */
    private final LongMap<ArrayDeque<QueryRun>> spare = new LongMap<>();

    Leases(QueryPools pools) {
        this.pools = pools;
        pools.holders.add(this);
    }

    /** Leases from at most this many of the device's oldest pools. Returns null if they have no room. */
    @Nullable
    QueryRun lease(QueryType type, int wanted, int maxPools) {
        // Sizes are powers of two, so that a spare run fits again.
        int size = Math.min(Integer.highestOneBit(2 * wanted - 1), pools.queries);
        QueryRun run = takeSpare(type, size);
        return run != null ? run : pools.lease(type, size, maxPools);
    }

    synchronized void giveBack(QueryRun run) {
        spare(run.type(), run.size).addLast(run);
    }

    /** Returns all spare runs to the device's pools. */
    synchronized void surrender() {
        for (ArrayDeque<QueryRun> runs : spare.values()) {
            while (!runs.isEmpty()) {
                pools.takeBack(runs.removeLast());
            }
        }
    }

    private synchronized @Nullable QueryRun takeSpare(QueryType type, int size) {
        ArrayDeque<QueryRun> runs = spare(type, size);
        for (int i = 0; i < TRIES && !runs.isEmpty(); i++) {
            QueryRun oldest = runs.removeFirst();
            if (oldest.readers == 0) {
                return oldest;
            }
            runs.addLast(oldest);
        }
        return null;
    }

    @SuppressWarnings("EnumOrdinal") // The key never leaves this object.
    private ArrayDeque<QueryRun> spare(QueryType type, int size) {
        long key = (long) type.ordinal() << Integer.SIZE | size;
        ArrayDeque<QueryRun> runs = spare.get(key);
        if (runs == null) {
            runs = new ArrayDeque<>();
            spare.put(key, runs);
        }
        return runs;
    }
}
