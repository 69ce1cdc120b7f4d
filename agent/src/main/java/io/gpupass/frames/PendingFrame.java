package io.gpupass.frames;

import io.gpupass.model.RawFrame;
import org.jspecify.annotations.Nullable;

/**
 * One submit's share of a frame, until it is handed on. Which frame that is may be settled only later, as when another
 * thread presents. The first share of a frame then takes in the others. The object is used again afterwards, and the
 * lock that guards {@link Frames} guards it.
 */
public final class PendingFrame {
    final RawFrame raw = new RawFrame();
    final Drops drops = new Drops();
    private final int maxEntries;

    /** The submit's place among all of the device's, from 1. */
    long sequence;

    /** Equal for the submits of one frame, as far as the frame's end is known when they are made. */
    long serial;

    long threadId;

    /** How many passes were submitted, timed or not. */
    int passes;

    /** How much of the slots it occupies, in passes. */
    int slotShare;

    /** Submits that begin with the same pass have the same signature, by which a frame's rhythm is recognized. */
    int signature;

    /** Has a bit for each swapchain that was presented after this submit without ending a frame. */
    long presentedTo;

    boolean dropped;
    boolean skipped;
    boolean setAside;

    /** True from {@link Frames#detach} until the submit has succeeded or failed. */
    boolean detached;

    boolean measured;

    /** True if the totals were reset while its frame was open. */
    boolean cutByReset;

    /** Once the frame has ended, its first share, and the share after this one. */
    @Nullable
    PendingFrame first;

    @Nullable
    PendingFrame next;

    private int reserved;
    private int holds;
    private int unseenBuffers;
    private boolean work;

    PendingFrame(int maxEntries) {
        this.maxEntries = maxEntries;
    }

    /** A number that differs for every frame, by which naming tells one frame from the next. */
    public long serial() {
        return serial;
    }

    /** Keeps the frame from being delivered until {@link Frames#release}: a submit or a read is under way. */
    public void hold() {
        holds++;
    }

    /** How many more passes and parts can be timed in it. */
    public int room() {
        return maxEntries - reserved;
    }

    /** Takes room for passes and parts whose results are still to come. */
    public void reserve(int entries) {
        reserved += entries;
    }

    public void unreserve(int entries) {
        reserved -= entries;
    }

    /** Notes that it has render, compute or ray-tracing passes, so that it is never taken for a loading phase. */
    public void markWork() {
        work = true;
    }

    /** Notes the call site of a pass, whether or not the pass is timed. */
    public void noteSite(@Nullable Object site) {
        if (signature == 0) {
            signature = System.identityHashCode(site);
        }
    }

    /** Notes commands whose passes are unknown or cannot be timed. A measurement counts them as one dropped pass. */
    public void noteUnseenBuffer() {
        unseenBuffers++;
    }

    /** Makes the frame count nowhere, as while timing is paused. It still takes a number. */
    public void skip() {
        skipped = true;
    }

    /** Counts the passes of a submit that began at {@code submitNanos}. {@code untimed} says which of them are lost. */
    public void addSubmitted(int count, Drops untimed, long submitNanos) {
        if (count > 0 && passes == 0) {
            raw.submitNanos = submitNanos;
        }
        passes += count;
        drops.addAll(untimed);
    }

    /** Counts passes that were submitted, but whose results cannot be used. */
    public void dropPasses(int count, Cause cause) {
        drops.add(count, cause);
    }

    /** Returns the place to which results are added that were seen complete at this time. */
    public RawFrame resultsAt(long nowNanos) {
        raw.harvestNanos = nowNanos;
        return raw;
    }

    /** True while a measurement needs its results. */
    public boolean isMeasured() {
        return measured;
    }

    /** True if a report would count it, were its results to arrive. */
    public boolean isAwaited() {
        return first != null && counts();
    }

    /** Clears everything except its share of the slots. */
    void open(long nowNanos) {
        raw.clear();
        drops.clear();
        raw.submitNanos = nowNanos;
        raw.harvestNanos = nowNanos;
        passes = 0;
        signature = 0;
        presentedTo = 0;
        reserved = 0;
        holds = 0;
        unseenBuffers = 0;
        work = false;
        dropped = false;
        skipped = false;
        setAside = false;
        detached = false;
        measured = false;
        cutByReset = false;
        first = null;
        next = null;
    }

    void release() {
        holds--;
    }

    boolean isHeld() {
        return holds > 0;
    }

    boolean isUnused() {
        return holds == 0 && passes == 0;
    }

    boolean hasWork() {
        return work && !isUnused();
    }

    /** False once it is dropped, skipped or set aside: no frame will then show its results. */
    boolean counts() {
        return !dropped && !skipped && !setAside;
    }

    int reserved() {
        return reserved;
    }

    /** Takes in a later share whose results are complete. What exceeds the room of one frame is dropped. */
    void absorb(PendingFrame later) {
        if (later.passes > 0 && (passes == 0 || later.raw.submitNanos - raw.submitNanos < 0)) {
            raw.submitNanos = later.raw.submitNanos;
        }
        if (later.raw.harvestNanos - raw.harvestNanos > 0) {
            raw.harvestNanos = later.raw.harvestNanos;
        }
        drops.addAll(later.drops);
        drops.add(raw.append(later.raw, maxEntries), FrameCause.FRAME_FULL);
        passes += later.passes;
        slotShare += later.slotShare;
        later.slotShare = 0;
        work |= later.work;
        dropped |= later.dropped;
        skipped |= later.skipped;
    }

    /** Returns a copy of its results in which every pass without an entry counts as dropped. */
    RawFrame copyResults() {
        RawFrame copy = new RawFrame();
        copy.append(raw, Integer.MAX_VALUE);
        copy.submitNanos = raw.submitNanos;
        copy.harvestNanos = raw.harvestNanos;
        copy.droppedPasses = Math.max(drops.passes(), passes - raw.passes()) + (measured ? unseenBuffers : 0);
        return copy;
    }
}
