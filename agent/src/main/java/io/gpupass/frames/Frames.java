package io.gpupass.frames;

import io.gpupass.frames.edges.Flush;
import io.gpupass.frames.edges.LooseResults;
import io.gpupass.model.EndedBy;
import io.gpupass.model.RawFrame;
import io.gpupass.options.Options;

/**
 * The frames of one device. Each submit gets a {@link PendingFrame}, and a frame end takes some or all of the open
 * ones. This class numbers the frames and applies the decisions of {@link FrameEnds} and {@link Presents}. The API wing
 * guards it with the device's lock.
 */
public final class Frames {
    /** Transfers that wait this long for a frame are a loading phase, whose length would pass for the frame's span. */
    private static final long LOADING_NS = 1_000_000_000L;

    /** The same for other work before the first present. It is longer, since a first frame may compile shaders. */
    private static final long START_UP_NS = 5_000_000_000L;

    /** Whether the open frame has asked for a slot, and with what answer. */
    private enum Slot {
        UNASKED,
        LENT,
        REFUSED
    }

    private final DeviceHealth health;
    private final FrameEnds ends;
    private final StatusNotes notes;
    private final Deliveries deliveries;
    private final OpenSubmits submits;
    private final Presents presents;
    private final FrameClock clock;
    private final RawFrame discarded = new RawFrame();
    private Slot slot = Slot.UNASKED;
    private long serial = 1;
    private long number;
    private int latestMeasurement;
    private long numberAtMeasurement;

    public Frames(Options options, DeviceHealth health, StatusNotes notes) {
        this.health = health;
        this.notes = notes;
        ends = new FrameEnds(options.frame(), health.edges(), notes);
        deliveries = new Deliveries(options, health);
        clock = new FrameClock(deliveries.ring().openFrame());
        submits = new OpenSubmits(deliveries, health.edges(), options.queries() / 2);
        submits.openShare(serial, 0);
        presents = new Presents(this, submits, notes);
    }

    public FrameRing ring() {
        return deliveries.ring();
    }

    public LooseResults loose() {
        return deliveries.loose();
    }

    /** Returns how many frames have ended. */
    public long ended() {
        return number;
    }

    public FrameEnds ends() {
        return ends;
    }

    /**
     * Call before {@link #beginSubmit}. Returns true if a new measurement has begun, and no frame has ended since the
     * last one began. Naming then takes it for a new frame, or it would call a pass "#2" in the second measurement.
     */
    public boolean renumberIfMeasuredAgain() {
        int latest = health.edges().latestMeasurement();
        if (latest == latestMeasurement) {
            return false;
        }
        boolean again = number == numberAtMeasurement;
        latestMeasurement = latest;
        numberAtMeasurement = number;
        serial += again ? 1 : 0;
        return again;
    }

    /** Call before each submit. {@link #open} then returns that submit's share of its frame. */
    public void beginSubmit(long nowNanos) {
        if (submits.isCrowded() && submits.withWork() == 0 && (number == 0 || hasLoadedLong(nowNanos))) {
            setAsideAll(nowNanos);
        } else if (submits.isCrowded()) {
            setAsideEarlyTransfers(nowNanos);
        }
        if (ends.endsAtPresent() && presents.expectsNextFrame(serial)) {
            serial++;
        }
        submits.compact();
        openShare(nowNanos);
    }

    public PendingFrame open() {
        return submits.last();
    }

    /**
     * Returns true if the open submit's passes are to be read back. A frame that finds no free slot is dropped whole.
     */
    public boolean claimSlot() {
        PendingFrame share = open();
        share.skipped |= health.isPausedForFrames();
        if (slot == Slot.UNASKED && share.counts()) {
            slot = deliveries.lendSlot(share, ends.endsAtSubmit()) ? Slot.LENT : Slot.REFUSED;
            if (slot == Slot.REFUSED) {
                health.say(ends.endsAtSubmit() ? FrameCause.SUBMITS_BUSY : FrameCause.SLOTS_BUSY);
            }
        }
        share.dropped |= slot == Slot.REFUSED;
        if (submits.hasTooManyPasses() && !share.measured) {
            share.reserve(share.room());
        }
        return share.counts() || share.measured;
    }

    /** Takes a loading phase out of the open frame, if it holds one. Call it before the frame gets work. */
    public void setAsideLoading(long nowNanos) {
        if (submits.withWork() == 0 && hasLoadedLong(nowNanos)) {
            setAsideAll(nowNanos);
        } else {
            setAsideEarlyTransfers(open().raw.submitNanos - LOADING_NS);
        }
    }

    /** Notes that a submit with render, compute or ray-tracing passes has succeeded. */
    public void workSubmitted(long submitNanos, long nowNanos) {
        notes.passesSubmitted(nowNanos);
        clock.start(submitNanos);
        if (ends.endsAtPresent()) {
            presents.workSubmitted(nowNanos);
        }
    }

    /**
     * Ends a frame if this present ends frames. {@code shown} is the submit of another thread that its semaphores lead
     * to, or {@link Signals#NONE}.
     */
    public void presented(long[] swapchains, int count, FrameMark mark, long shown, long nowNanos) {
        boolean partial = ends.isUndecided(nowNanos);
        boolean marked = ends.endsAt(mark);
        Swapchains.Turn turn = ends.presented(swapchains, count, presents.hasStopped());
        if (health.isStopped()) {
            return;
        }
        if (marked) {
            endAll(EndedBy.MARK, nowNanos);
        } else if (partial && turn.leads() && ends.endsAtPresent()) {
            open().skip();
            endAll(EndedBy.PRESENT, nowNanos);
        } else if (count > 0 && ends.endsAtPresent()) {
            presents.presented(turn, shown, nowNanos);
        }
    }

    /** Returns the semaphores by which a present on another thread finds its work. */
    public Signals signals() {
        return presents.signals();
    }

    /** The program has ended a frame. Every device is told so, and one that had no passes in it counts no frame. */
    public void endByProgram(long nowNanos) {
        EndedBy by = health.edges().programEnds();
        if (by == null || health.isStopped()) {
            return;
        }
        if (submits.oldest() != null) {
            endAll(by, nowNanos);
        } else {
            clock.endFrame(discarded, nowNanos);
        }
    }

    /** Returns true once the timing thread has been handed all that the flush asks for. */
    public boolean settle(Flush flush, long nowNanos) {
        if (flush.wholeFrames() && ends.endsAtSubmit() && submits.withWork() == 0 && submits.delays(flush)) {
            // These transfers would wait for a submit with passes, which may never come.
            endAll(EndedBy.SUBMIT, nowNanos);
        }
        return !submits.delays(flush) && !deliveries.delays(flush);
    }

    /** Notes that the calling thread has spent this long in one call. This method needs no lock. */
    public void blocked(Blocking kind, long nanos) {
        clock.blocked(kind, nanos);
    }

    /** Closes the open frame to new work and returns its last share, for {@link #end} or {@link #cancel}. */
    public PendingFrame detach() {
        // The rest of the slot is freed before the driver is called, since many threads may be in there at once.
        for (int i = submits.size() - 1; ends.endsAtSubmit() && i >= 0 && !submits.get(i).detached; i--) {
            deliveries.shrinkSlot(submits.get(i), Math.max(1, submits.get(i).reserved()));
        }
        PendingFrame share = open();
        share.hold();
        serial++;
        slot = Slot.UNASKED;
        openShare(share.raw.submitNanos);
        share.release();
        share.detached = true;
        return share;
    }

    /** Ends the frame of a share that was detached. */
    public void end(PendingFrame share, long nowNanos) {
        int to = submits.indexOf(share);
        if (to < 0 || !share.detached) {
            // Another thread has ended the frame meanwhile.
            return;
        }
        // Another queue's submit may have begun sooner, and still be in the driver.
        int from = to;
        while (from > 0 && !submits.get(from - 1).detached) {
            from--;
        }
        finish(submits.take(from, to), ends.endedBy(), nowNanos);
    }

    /** Releases a share that a failed submit was holding. A frame that the submit had detached stays open. */
    public void cancel(PendingFrame share, boolean detached) {
        // Without a new serial, naming would call each pass of the second try "#2".
        serial++;
        share.detached &= !detached;
        share.measured = false;
        deliveries.shrinkSlot(share, detached ? 0 : share.slotShare);
        share.dropped &= !detached;
        release(share);
    }

    /** Undoes one {@link PendingFrame#hold}. */
    public void release(PendingFrame share) {
        share.release();
        deliveries.released(share);
    }

    /** Releases a share whose results will never come, and counts its frame as dropped. */
    public void abandon(PendingFrame share) {
        share.dropped = true;
        release(share);
    }

    /** The device ends: sets aside what belongs to no frame, and logs why nothing was timed. */
    public void close(long nowNanos) {
        if (!health.isStopped()) {
            setAsideAll(nowNanos);
            notes.explain(nowNanos, true);
        }
    }

    /** Ends a frame after the open submit with this index. Later submits stay open. */
    void endAfter(int index, EndedBy by, long endNanos) {
        boolean all = index == submits.size() - 1;
        if (all) {
            detach();
        }
        slot = Slot.UNASKED;
        PendingFrame first = submits.take(0, index);
        for (int i = 0; i < submits.size(); i++) {
            if (!submits.get(i).isHeld()) {
                deliveries.shrinkSlot(submits.get(i), 0);
            }
        }
        if (!all && submits.withWork() == 0) {
            serial++;
        }
        finish(first, by, endNanos);
    }

    /** Takes every open submit out of the frames. Its time is still listed at the end. */
    void setAsideAll(long nowNanos) {
        slot = Slot.UNASKED;
        serial += submits.withWork() > 0 ? 1 : 0;
        openShare(nowNanos);
        while (submits.size() > 1) {
            setAside(0);
        }
    }

    /** Takes work that was submitted long before the rest out of the first frame. Call it at a present. */
    void setAsideStartUp() {
        PendingFrame latest = number == 0 ? submits.latestWithWork() : null;
        if (latest == null) {
            return;
        }
        int withWork = submits.withWork();
        while (submits.get(0) != latest && latest.raw.submitNanos - submits.get(0).raw.submitNanos >= START_UP_NS) {
            setAside(0);
        }
        if (submits.withWork() < withWork) {
            clock.endFrame(discarded, submits.get(0).raw.submitNanos);
        }
    }

    /** Before the first present, a pass among the uploads, as for mipmaps, does not end the loading phase. */
    private void setAsideEarlyTransfers(long untilNanos) {
        for (int i = 0; number == 0 && ends.endsAtPresent() && i < submits.size() - 1; i++) {
            PendingFrame share = submits.get(i);
            if (share.passes > 0 && !share.hasWork() && untilNanos - share.raw.submitNanos >= 0) {
                setAside(i--);
            }
        }
    }

    private void setAside(int index) {
        PendingFrame share = submits.take(index, index);
        share.setAside = true;
        share.cutByReset = false;
        deliveries.await(share);
    }

    private void endAll(EndedBy by, long nowNanos) {
        if (by != EndedBy.SUBMIT && by != EndedBy.CALL) {
            setAsideLoading(nowNanos);
        }
        endAfter(submits.size() - 1, by, nowNanos);
    }

    private void finish(PendingFrame first, EndedBy by, long endNanos) {
        for (PendingFrame share = first; share != null; share = share.next) {
            if (share.passes > 0) {
                notes.frameEnded(ends.describe());
                break;
            }
        }
        first.raw.number = ++number;
        first.raw.endedBy = by;
        clock.endFrame(first.raw, endNanos);
        deliveries.await(first);
    }

    private void openShare(long nowNanos) {
        submits.openShare(serial, nowNanos).measured = health.edges().isMeasuring();
    }

    /** A program that calls {@code endFrame} has said itself what belongs to a frame. */
    private boolean hasLoadedLong(long nowNanos) {
        PendingFrame oldest = submits.oldest();
        return oldest != null
                && oldest.passes > 0
                && nowNanos - oldest.raw.submitNanos >= LOADING_NS
                && health.edges().programEnds() != EndedBy.CALL;
    }
}
