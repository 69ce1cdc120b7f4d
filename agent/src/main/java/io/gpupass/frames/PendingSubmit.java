package io.gpupass.frames;

import io.gpupass.model.CallCounter;
import io.gpupass.model.RawFrame;
import io.gpupass.stream.SubmitResult;
import org.jspecify.annotations.Nullable;

/**
 * One submit, from when it is planned until its results go into the stream. The object is then used again. The lock
 * that guards {@link Frames} guards it.
 */
public final class PendingSubmit {
    final SubmitResult result = new SubmitResult();
    final Drops drops = new Drops();
    private final Slots slots;

    long serial;

    /** How many passes were submitted, timed or not. */
    int passes;

    int slot = Slots.NONE;
    int holds;

    /** How many passes and parts can be timed in it, and how many of those are. */
    int capacity;

    int reserved;

    PendingSubmit(Slots slots) {
        this.slots = slots;
    }

    /** A number that differs for every frame, by which naming tells one frame from the next. */
    public long serial() {
        return serial;
    }

    /** Keeps it out of the stream until {@link Frames#release}, because a read is under way. */
    public void hold() {
        holds++;
    }

    /** How many more passes and parts can be timed in it. */
    public int room() {
        return capacity - reserved;
    }

    /** Takes room for passes and parts whose results are still to come. */
    public void reserve(int entries) {
        reserved += entries;
        slots.await(entries);
    }

    /** Notes commands whose passes are unknown or cannot be timed. A measurement counts them as one dropped pass. */
    public void noteUnseenBuffer() {
        result.unseenBuffers++;
    }

    /** Counts passes that are not timed. The cause is null if it has been logged where the loss happened. */
    public void dropPasses(int count, @Nullable Cause cause) {
        drops.add(count, cause);
    }

    /** Returns the place to which its calls are added. */
    public CallCounter calls() {
        return result.raw.calls;
    }

    /** Returns the place to which results are added that were seen complete at this time. */
    public RawFrame resultsAt(long nowNanos) {
        result.raw.harvestNanos = nowNanos;
        return result.raw;
    }

    /** True if it has render, compute or ray-tracing passes. */
    public boolean hasWork() {
        return result.is(SubmitResult.WORK);
    }

    /** True if a measurement needs its results. */
    public boolean isMeasured() {
        return result.is(SubmitResult.MEASURED);
    }

    /** Takes it out of its frame. It is listed apart instead. */
    public void setAside() {
        result.flags |= SubmitResult.SET_ASIDE;
    }

    public boolean isSetAside() {
        return result.is(SubmitResult.SET_ASIDE);
    }

    /** False if no frame can show its results. */
    boolean counts() {
        return !result.is(SubmitResult.DROPPED | SubmitResult.SKIPPED | SubmitResult.SET_ASIDE);
    }

    void begin(int flags, int room, long nowNanos) {
        result.raw.clear();
        result.raw.calls.clear();
        result.raw.submitNanos = nowNanos;
        result.raw.harvestNanos = nowNanos;
        result.sequence = SubmitResult.NO_SEQUENCE;
        result.unseenBuffers = 0;
        result.flags = flags;
        drops.clear();
        passes = 0;
        slot = Slots.NONE;
        holds = 1;
        capacity = room;
        reserved = 0;
    }
}
