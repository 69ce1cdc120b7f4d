package io.gpupass.vulkan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command pool's spare recordings and query runs. Vulkan gives a command pool to one thread at a time, so the lock
 * is contended only when the device runs out of queries and comes to collect.
 */
final class Leases {
    private static final int SIZE_CLASSES = 16;

    /** So that one recording that stays pending holds up none behind it. */
    private static final int RETIRED_TRIES = 2;

    private final QueryPools pools;
    private final ArrayDeque<Recording> retired = new ArrayDeque<>();
    private final ArrayDeque<Recording> blank = new ArrayDeque<>();
    private final List<@Nullable ArrayDeque<QueryRun>> spare = new ArrayList<>();

    Leases(QueryPools pools) {
        this.pools = pools;
        for (int i = 0; i < SIZE_CLASSES; i++) {
            spare.add(null);
        }
    }

    /** The host has begun, reset or freed the buffer. Its queries stay leased until no copy reads them. */
    synchronized void retire(Recording recording) {
        if (recording.readers == 0) {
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

    @Nullable
    QueryRun lease(int wanted) {
        int sizeClass = sizeClass(wanted);
        QueryRun run = takeSpare(sizeClass);
        return run != null ? run : pools.lease(Math.min(1 << sizeClass, pools.queries()));
    }

    /** Gives the device all that is not in use, and says whether that was everything. */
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
            if (oldest.readers == 0) {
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
