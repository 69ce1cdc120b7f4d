package io.gpupass.frames;

import io.gpupass.model.CallCounter;
import io.gpupass.stream.RawPasses;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One submit, from when it is planned until its results go into the stream. The object is then used again. The lock
 * that guards {@link Frames} guards it.
 */
public final class PendingSubmit {
    final SubmitResult result = new SubmitResult();

    /** Why passes were dropped. That is logged only if the submit turns out to count. */
    final List<Cause> causes = new ArrayList<>();

    private final Submits owner;
    long serial;

    /** How many passes were submitted, timed or not. */
    int passes;

    int slot;

    /** How many passes and parts can be timed in it, and how many of those are. */
    int capacity;

    int reserved;

    PendingSubmit(Submits owner) {
        this.owner = owner;
    }

    /** Returns a number that differs for every frame, by which naming tells one frame from the next. */
    public long serial() {
        return serial;
    }

    /** Returns how many more passes and parts can be timed in it. */
    public int room() {
        return capacity - reserved;
    }

    /** Takes room for passes and parts whose results are still to come. */
    public void reserve(int entries) {
        reserved += entries;
        owner.awaitedPasses += entries;
    }

    /** Notes commands whose passes are unknown or cannot be timed. A measurement counts them as one dropped pass. */
    public void noteUnseenBuffer() {
        result.unseenBuffers++;
    }

    /** Counts passes that are not timed. The cause is null if it has been logged where the loss happened. */
    public void dropPasses(int count, @Nullable Cause cause) {
        result.droppedPasses += count;
        if (count > 0 && cause == FrameCause.FRAME_FULL && !isMeasured()) {
            // Only the timing thread learns whether these passes are in a frame, and so whether a frame was full.
            result.flags |= SubmitResult.FULL;
        } else if (count > 0 && cause != null && !causes.contains(cause)) {
            causes.add(cause);
        }
    }

    /** Notes how long the driver's own thread still worked on it after the program had flushed it. */
    public void noteDriverLag(long ns) {
        result.driverLagNs = ns;
    }

    /** Returns the place to which its calls are added. */
    public CallCounter calls() {
        return result.calls;
    }

    /** Returns the place to which its passes are added. Those that are there at its release count as timed. */
    public RawPasses results() {
        return result.timed;
    }

    /** Does the same, and notes that the results were seen complete at this time. */
    public RawPasses resultsAt(long nowNanos) {
        result.harvestNanos = nowNanos;
        return result.timed;
    }

    /** Returns true if it has render, compute or ray-tracing passes. */
    public boolean hasWork() {
        return (result.flags & SubmitResult.WORK) != 0;
    }

    /** Returns true if a measurement needs its results. */
    public boolean isMeasured() {
        return (result.flags & SubmitResult.MEASURED) != 0;
    }

    /** Takes it out of its frame. It is listed apart instead. */
    public void setAside() {
        result.flags |= SubmitResult.SET_ASIDE;
    }

    public boolean isSetAside() {
        return (result.flags & SubmitResult.SET_ASIDE) != 0;
    }

    /** Returns false if no frame can show its results. */
    boolean counts() {
        return !result.is(SubmitResult.DROPPED | SubmitResult.SKIPPED | SubmitResult.SET_ASIDE);
    }
}
