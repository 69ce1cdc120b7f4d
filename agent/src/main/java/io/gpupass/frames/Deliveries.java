package io.gpupass.frames;

import io.gpupass.frames.edges.Flush;
import io.gpupass.frames.edges.LooseResults;
import io.gpupass.model.RawFrame;
import io.gpupass.options.Options;
import java.util.ArrayDeque;

/**
 * Holds ended frames until their results are complete, and hands them to the timing thread. It also lends the slots.
 */
final class Deliveries {
    private static final int SHARES_AT_START = 9;

    private final DeviceHealth health;
    private final int maxEntries;
    private final FrameRing ring = new FrameRing();
    private final LooseResults loose = new LooseResults();

    /** The first share of each frame that has ended, and each share that was set aside. */
    private final ArrayDeque<PendingFrame> awaited = new ArrayDeque<>();

    /** Unused shares. They are taken in turn, so that after a few frames none has to grow any more. */
    private final ArrayDeque<PendingFrame> spare = new ArrayDeque<>();

    /** The free part of the slots, in passes. */
    private long free;

    Deliveries(Options options, DeviceHealth health) {
        this.health = health;
        maxEntries = options.queries() / 2;

        free = (long) options.slots() * maxEntries;
        for (int i = 0; i < SHARES_AT_START; i++) {
            spare.add(new PendingFrame(maxEntries));
        }
    }

    FrameRing ring() {
        return ring;
    }

    LooseResults loose() {
        return loose;
    }

    PendingFrame takeSpare() {
        PendingFrame share = spare.pollFirst();
        return share != null ? share : new PendingFrame(maxEntries);
    }

    void recycle(PendingFrame share) {
        shrinkSlot(share, 0);
        spare.addLast(share);
    }

    /** Returns false if no slot is free. Where slots are {@code shared}, room for a single pass will do. */
    boolean lendSlot(PendingFrame share, boolean shared) {
        if (free < (shared ? 1 : maxEntries)) {
            return false;
        }
        free -= maxEntries;
        share.slotShare += maxEntries;
        return true;
    }

    /** Takes back what the share has of the slots beyond this many passes. */
    void shrinkSlot(PendingFrame share, int entries) {
        int spared = Math.max(0, share.slotShare - entries);
        share.slotShare -= spared;
        free += spared;
    }

    /** Takes over a frame whose shares are linked to {@code first}, or a single share that was set aside. */
    void await(PendingFrame first) {
        awaited.addLast(first);
        advance(first);
    }

    /** Hands on whatever the share's release has completed. */
    void released(PendingFrame share) {
        if (!share.isHeld() && share.measured) {
            RawFrame results = share.copyResults();
            if (results.size() + results.droppedPasses > 0) {
                share.drops.sayCauses(health);
                loose.add(LooseResults.Use.MEASURED, share.serial, results);
            }
            share.measured = false;
        }
        if (share.first != null) {
            advance(share.first);
        }
    }

    /** Returns true if something that the flush asks for is still awaited. */
    boolean delays(Flush flush) {
        for (PendingFrame first : awaited) {
            for (PendingFrame share = first; share != null; share = share.next) {
                if (delays(share, flush)) {
                    return true;
                }
            }
        }
        return false;
    }

    static boolean delays(PendingFrame share, Flush flush) {
        boolean wanted = flush.wholeFrames() ? !share.skipped : share.measured;
        return wanted && !share.isUnused() && flush.covers(share.raw.submitNanos);
    }

    private void advance(PendingFrame first) {
        if (first.isHeld()) {
            return;
        }
        copyIfCutByReset(first, first);
        for (PendingFrame share = first.next; share != null; share = first.next) {
            if (share.isHeld()) {
                return;
            }
            copyIfCutByReset(share, first);
            first.absorb(share);
            first.next = share.next;
            recycle(share);
        }
        awaited.remove(first);
        if (!first.setAside) {
            deliver(first);
        } else if (!first.skipped && first.passes > 0) {
            loose.add(LooseResults.Use.SET_ASIDE, first.serial, first.copyResults());
        }
        recycle(first);
    }

    private void copyIfCutByReset(PendingFrame share, PendingFrame first) {
        if (share.cutByReset && share.passes > 0) {
            loose.add(LooseResults.Use.RESET, first.raw.number, share.copyResults());
        }
        share.cutByReset = false;
    }

    /** Settles the frame's fate and offers it to the ring. A cause is logged only if a report will count its drops. */
    private void deliver(PendingFrame frame) {
        RawFrame raw = frame.raw;
        if (frame.skipped || frame.passes == 0) {
            raw.fate = RawFrame.Fate.SKIPPED;
        } else {
            raw.fate = frame.dropped || raw.size() == 0 ? RawFrame.Fate.DROPPED : RawFrame.Fate.READ;
        }
        raw.droppedPasses = frame.drops.passes();
        if (raw.fate != RawFrame.Fate.READ) {
            raw.clear();
        }
        if (frame.counts()) {
            frame.drops.sayCauses(health);
        }
        ring.offer(raw);
    }
}
