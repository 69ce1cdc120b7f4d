package io.gpupass.frames;

import io.gpupass.frames.edges.Edges;
import io.gpupass.frames.edges.Flush;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The submits that no frame end has taken yet, oldest first. There is always one, which new work joins. */
final class OpenSubmits {
    /** Beyond this many, submits are joined, and a frame can then no longer end between them. */
    static final int MAX_SUBMITS = 256;

    /** Passes are read back for this many full frames, in case the submits turn out to be several frames. */
    private static final int MAX_FRAMES = 8;

    private final List<PendingFrame> shares = new ArrayList<>(2 * MAX_SUBMITS);
    private final Deliveries deliveries;
    private final Edges edges;
    private final int maxPasses;
    private long sequence;

    /** The passes and the submits with work, in all shares but the last. */
    private long passes;

    private int withWork;

    OpenSubmits(Deliveries deliveries, Edges edges, int maxEntries) {
        this.deliveries = deliveries;
        this.edges = edges;
        maxPasses = MAX_FRAMES * maxEntries;
    }

    int size() {
        return shares.size();
    }

    PendingFrame get(int index) {
        return shares.get(index);
    }

    int indexOf(PendingFrame share) {
        return shares.lastIndexOf(share);
    }

    PendingFrame last() {
        return shares.get(shares.size() - 1);
    }

    /** Returns an empty last share. It is a new one unless the last is still unused. */
    PendingFrame openShare(long serial, long nowNanos) {
        if (shares.isEmpty() || !last().isUnused()) {
            if (!shares.isEmpty()) {
                count(last());
            }
            shares.add(deliveries.takeSpare());
        }
        PendingFrame share = last();
        share.open(nowNanos);
        share.serial = serial;
        share.sequence = ++sequence;
        share.threadId = Thread.currentThread().getId();
        return share;
    }

    /** How many of the submits have render, compute or ray-tracing passes. */
    int withWork() {
        return withWork + (last().hasWork() ? 1 : 0);
    }

    /** Returns the oldest share with passes, or null if there is none. */
    @Nullable
    PendingFrame oldest() {
        for (int i = 0; i < shares.size(); i++) {
            if (!shares.get(i).isUnused()) {
                return shares.get(i);
            }
        }
        return null;
    }

    @Nullable
    PendingFrame latestWithWork() {
        for (int i = shares.size() - 1; i >= 0; i--) {
            if (shares.get(i).hasWork()) {
                return shares.get(i);
            }
        }
        return null;
    }

    boolean hasTooManyPasses() {
        return passes >= maxPasses;
    }

    boolean isCrowded() {
        return shares.size() >= MAX_SUBMITS || hasTooManyPasses();
    }

    /**
     * Removes the shares {@code from} to {@code to}, links them as one frame, and returns the first. Never take the
     * last.
     */
    PendingFrame take(int from, int to) {
        PendingFrame first = shares.get(from);
        boolean cut = false;
        for (int i = from; i <= to; i++) {
            PendingFrame share = shares.get(i);
            cut |= !share.isUnused() && edges.wasResetAfter(share.raw.submitNanos);
            share.cutByReset = cut;
            share.first = first;
            share.next = i < to ? shares.get(i + 1) : null;
        }
        for (int i = to; i >= from; i--) {
            shares.remove(i);
        }
        recount();
        return first;
    }

    /** Keeps the number of shares bounded, by joining two that are complete. It avoids joining across a reset. */
    void compact() {
        for (int i = 0; shares.size() > MAX_SUBMITS && i < shares.size() - 2; i++) {
            PendingFrame share = shares.get(i);
            PendingFrame later = shares.get(i + 1);
            if (share.isHeld() || later.isHeld()) {
                return;
            }
            if (edges.wasResetAfter(share.raw.submitNanos) == edges.wasResetAfter(later.raw.submitNanos)) {
                withWork -= share.hasWork() && later.hasWork() ? 1 : 0;
                share.absorb(later);
                deliveries.recycle(shares.remove(i-- + 1));
            }
        }
    }

    boolean delays(Flush flush) {
        return shares.stream().anyMatch(share -> Deliveries.delays(share, flush));
    }

    private void recount() {
        passes = 0;
        withWork = 0;
        for (int i = 0; i < shares.size() - 1; i++) {
            count(shares.get(i));
        }
    }

    private void count(PendingFrame share) {
        passes += share.passes;
        withWork += share.hasWork() ? 1 : 0;
    }
}
