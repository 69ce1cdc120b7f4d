package io.gpupass.frames;

import io.gpupass.model.RawFrame;

/**
 * A frame from its first submit until it is handed to the ring. It is complete once the host has ended it and nothing
 * holds it any more. The object is then used again for a later frame. The lock that guards {@link Frames} guards it.
 */
public final class PendingFrame {
    private final RawFrame raw = new RawFrame();
    private final Drops drops = new Drops();
    private final int maxEntries;
    private long serial;

    /** How many passes were submitted, timed or not. */
    private int passes;

    private int reserved;
    private int holds;
    private boolean hasSlot;
    private boolean hasWork;
    private boolean dropped;
    private boolean skipped;
    private boolean ended;

    /** True if it turned out to be a loading phase, which takes no number and reaches no report. */
    private boolean setAside;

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
        hasWork = true;
    }

    /** Makes the frame count nowhere, as while timing is paused. It still takes a number. */
    public void skip() {
        skipped = true;
    }

    /** Counts the passes of a submit that began at {@code submitNanos}. {@code untimed} says which of them are lost. */
    public void addSubmitted(int count, Drops untimed, long submitNanos) {
        // Another queue's submit may have begun later and returned sooner.
        if (count > 0 && (passes == 0 || submitNanos - raw.submitNanos < 0)) {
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

    /** True if a report would count it, were its results to arrive. */
    public boolean isAwaited() {
        return ended && counts();
    }

    void open(long newSerial) {
        raw.clear();
        drops.clear();
        raw.submitNanos = 0;
        raw.harvestNanos = 0;
        serial = newSerial;
        passes = 0;
        reserved = 0;
        holds = 0;
        hasSlot = false;
        hasWork = false;
        dropped = false;
        skipped = false;
        ended = false;
        setAside = false;
    }

    void renew(long newSerial) {
        serial = newSerial;
    }

    void release() {
        holds--;
    }

    void drop() {
        dropped = true;
    }

    void giveSlot() {
        hasSlot = true;
    }

    boolean hasSlot() {
        return hasSlot;
    }

    /** False once the frame is dropped, skipped or set aside: its results are then of no use. */
    boolean counts() {
        return !dropped && !skipped && !setAside;
    }

    boolean hasPasses() {
        return passes > 0;
    }

    /** The passes that would be missing from the totals if this frame were never delivered. */
    int unskippedPasses() {
        return skipped ? 0 : passes;
    }

    boolean isUnused() {
        return holds == 0 && passes == 0;
    }

    /** True if it has only transfers and builds, and the first was submitted at least this long ago. */
    boolean hasOnlyLoadedFor(long durationNs, long nowNanos) {
        return passes > 0 && !hasWork && nowNanos - raw.submitNanos >= durationNs;
    }

    void setAside() {
        setAside = true;
        ended = true;
    }

    void end(long number, FrameClock clock, long nowNanos) {
        raw.number = number;
        clock.endFrame(raw, nowNanos);
        ended = true;
    }

    boolean isComplete() {
        return ended && holds == 0;
    }

    /** Settles the frame's fate and offers it to the ring. A cause is logged only if a report will count its drops. */
    void deliver(FrameRing ring, DeviceHealth health) {
        if (skipped || passes == 0) {
            raw.fate = RawFrame.Fate.SKIPPED;
        } else {
            raw.fate = dropped || raw.size() == 0 ? RawFrame.Fate.DROPPED : RawFrame.Fate.READ;
        }
        raw.droppedPasses = drops.passes();
        if (raw.fate != RawFrame.Fate.READ) {
            raw.clear();
        }
        if (counts()) {
            drops.sayCauses(health);
        }
        if (!setAside) {
            ring.offer(raw);
        }
    }
}
