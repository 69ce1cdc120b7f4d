package io.gpupass.vulkan.record;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command pool's spare recordings and query runs. Vulkan gives a command pool to one thread at a time, so the lock
 * is contended only when the device runs out of queries and takes the spare ones back.
 */
final class Leases {
    private static final int SIZE_CLASSES = 16;

    /** How many still pending recordings are passed over in search of a free one, so that one cannot block the rest. */
    private static final int RETIRED_TRIES = 2;

    final QueryPools pools;
    private final ArrayDeque<Recording> retired = new ArrayDeque<>();
    private final ArrayDeque<Recording> blank = new ArrayDeque<>();
    private final List<@Nullable ArrayDeque<QueryRun>> spare = new ArrayList<>();

    Leases(QueryPools pools) {
        this.pools = pools;
        for (int i = 0; i < SIZE_CLASSES; i++) {
            spare.add(null);
        }
    }

    /** The host has begun, reset or freed the buffer. Its queries stay leased until no read is pending. */
    synchronized void retire(Recording recording) {
        if (!recording.hasReaders()) {
            recycle(recording);
        } else {
            retired.addLast(recording);
        }
    }

    synchronized Recording newRecording() {
        recycleUnread(RETIRED_TRIES);
        Recording recording = blank.pollFirst();
        return recording != null ? recording : new Recording();
    }

    /** Leases from at most this many of the device's oldest pools. Returns null if they have no room. */
    @Nullable
    QueryRun lease(int wanted, int maxPools) {
        int sizeClass = sizeClass(wanted);
        QueryRun run = takeSpare(sizeClass);
        return run != null ? run : pools.lease(Math.min(1 << sizeClass, pools.queries), maxPools);
    }

    /** Returns all unused queries to the device's pools. Returns true if this command pool has none left on lease. */
    synchronized boolean surrender() {
        recycleUnread(Integer.MAX_VALUE);
        for (ArrayDeque<QueryRun> runs : spare) {
            while (runs != null && !runs.isEmpty()) {
                pools.release(runs.removeLast());
            }
        }
        return retired.isEmpty();
    }

    private synchronized @Nullable QueryRun takeSpare(int sizeClass) {
        ArrayDeque<QueryRun> runs = spare.get(sizeClass);
        return runs == null ? null : runs.pollLast();
    }

    private void recycleUnread(int maxBusy) {
        for (int left = retired.size(), busy = 0; left > 0 && busy < maxBusy; left--) {
            Recording oldest = retired.removeFirst();
            if (!oldest.hasReaders()) {
                recycle(oldest);
            } else {
                retired.addLast(oldest);
                busy++;
            }
        }
    }

    private void recycle(Recording recording) {
        for (int i = 0; i < recording.runs.size(); i++) {
            QueryRun run = recording.runs.get(i);
            ArrayDeque<QueryRun> runs = spare.get(sizeClass(run.size));
            if (runs == null) {
                runs = new ArrayDeque<>();
                spare.set(sizeClass(run.size), runs);
            }
            runs.addLast(run);
        }
        recording.clear();
        blank.addLast(recording);
    }

    private static int sizeClass(int queries) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(queries - 1);
    }
}
