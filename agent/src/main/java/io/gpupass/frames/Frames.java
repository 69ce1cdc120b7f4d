package io.gpupass.frames;

import io.gpupass.options.Options;
import java.util.ArrayDeque;

/**
 * The frames of one device. It numbers them, lends them the readback slots, and hands each to the ring once its fate
 * is known. One frame is always open, and new work joins it. The API wing guards it with the device's lock.
 */
public final class Frames {
    /** Transfers that wait this long for a frame are a loading phase, whose length would pass for the frame's span. */
    private static final long LOADING_NS = 1_000_000_000L;

    private static final int MAX_FRAMES_AT_START = 8;

    private final DeviceHealth health;
    private final FrameEnds ends;
    private final StatusNotes notes;
    private final FrameRing ring;
    private final FrameClock clock = new FrameClock();
    private final int maxEntries;

    /** Used in turn, so that each has grown to the program's size after a few frames. */
    private final ArrayDeque<PendingFrame> spare = new ArrayDeque<>();

    private PendingFrame open;
    private int freeSlots;
    private long serials;
    private long number;

    public Frames(Options options, DeviceHealth health, FrameEnds ends, StatusNotes notes) {
        this.health = health;
        this.ends = ends;
        this.notes = notes;
        maxEntries = options.queries() / 2;
        ring = new FrameRing(maxEntries);
        freeSlots = options.slots();
        for (int i = 0; i <= Math.min(freeSlots, MAX_FRAMES_AT_START); i++) {
            spare.add(new PendingFrame(maxEntries));
        }
        open = new PendingFrame(maxEntries);
        open.open(++serials);
    }

    public FrameRing ring() {
        return ring;
    }

    public FrameEnds ends() {
        return ends;
    }

    public PendingFrame open() {
        return open;
    }

    /** Returns true if the open frame's passes are to be read back. A frame that finds no free slot is dropped whole. */
    public boolean claimSlot() {
        if (!open.hasSlot() && open.counts()) {
            if (freeSlots > 0) {
                freeSlots--;
                open.giveSlot();
            } else {
                open.drop();
                health.say(FrameCause.SLOTS_BUSY);
            }
        }
        return open.counts();
    }

    /** Takes a loading phase out of the open frame, if it holds one. Call it before the frame gets work. */
    public void setAsideLoading(long nowNanos) {
        if (open.hasOnlyLoadedFor(LOADING_NS, nowNanos)) {
            PendingFrame loading = detach();
            notes.loading(loading.unskippedPasses());
            loading.setAside();
            deliverIfComplete(loading);
        }
    }

    /** Notes that a submit with render, compute or ray-tracing passes has succeeded. */
    public void workSubmitted(long submitNanos, long nowNanos) {
        notes.passesSubmitted(nowNanos);
        clock.start(submitNanos);
    }

    /** Ends the open frame if this present ends frames. A frame that is not shown has still been drawn. */
    public void presented(long[] swapchains, int count, FrameMark mark, long nowNanos) {
        boolean partial = ends.isUndecided(nowNanos);
        if (ends.endsAtPresent(swapchains, count, mark) && !health.isStopped()) {
            setAsideLoading(nowNanos);
            PendingFrame frame = detach();
            if (partial) {
                frame.skip();
            }
            end(frame, nowNanos);
        }
    }

    /** Notes that the calling thread has spent this long in one call. This method needs no lock. */
    public void blocked(Blocking kind, long nanos) {
        clock.blocked(kind, nanos);
    }

    /** Opens the next frame, and returns the one that was open. The caller must {@link #end} it or put it back. */
    public PendingFrame detach() {
        PendingFrame detached = open;
        PendingFrame next = spare.pollFirst();
        open = next != null ? next : new PendingFrame(maxEntries);
        open.open(++serials);
        return detached;
    }

    public void end(PendingFrame frame, long nowNanos) {
        if (frame.hasPasses()) {
            notes.frameEnded(ends.describe());
        }
        frame.end(++number, clock, nowNanos);
        deliverIfComplete(frame);
    }

    /**
     * Releases a frame that a failed submit was holding. A frame that the submit had detached is opened again, unless
     * another queue has begun the next one meanwhile, in which case it ends all the same.
     */
    public void cancel(PendingFrame frame, boolean detached, long nowNanos) {
        // Without a new serial, naming would call each pass of the second try "#2".
        frame.renew(++serials);
        release(frame);
        if (detached && open.isUnused()) {
            recycle(open);
            open = frame;
        } else if (detached) {
            end(frame, nowNanos);
        }
    }

    /** Undoes one {@link PendingFrame#hold}. */
    public void release(PendingFrame frame) {
        frame.release();
        deliverIfComplete(frame);
    }

    /** Releases a frame whose results will never come, and counts it as dropped. */
    public void abandon(PendingFrame frame) {
        frame.drop();
        release(frame);
    }

    /** The device ends: logs why nothing was timed, or what belongs to no frame. */
    public void close(long nowNanos) {
        if (!health.isStopped()) {
            notes.explain(nowNanos, true);
            notes.leftOver(open.unskippedPasses());
        }
    }

    private void deliverIfComplete(PendingFrame frame) {
        if (frame.isComplete()) {
            frame.deliver(ring, health);
            recycle(frame);
        }
    }

    private void recycle(PendingFrame frame) {
        freeSlots += frame.hasSlot() ? 1 : 0;
        spare.addLast(frame);
    }
}
