package io.gpupass.stream;

import io.gpupass.model.CallCounter;

/** All that is known of one submit, once its results have come or are lost. A later submit may overtake it. */
public final class SubmitResult extends Event {
    /** The sequence number of a submit that belongs to no frame. */
    public static final long NO_SEQUENCE = 0;

    /** It has render, compute or ray-tracing passes, and not only transfers and builds. */
    public static final int WORK = 1;

    /** Its results are lost, so its frame is dropped. */
    public static final int DROPPED = 1 << 1;

    /** Timing was paused, so its frame counts nowhere. */
    public static final int SKIPPED = 1 << 2;

    /** It belongs to no frame, and is listed apart. */
    public static final int SET_ASIDE = 1 << 3;

    /** A measurement was open. */
    public static final int MEASURED = 1 << 4;

    /** It has more passes than there was room for. */
    public static final int FULL = 1 << 5;

    /** So many passes came before it without a frame end that its own are only counted. */
    public static final int OVERFLOW = 1 << 6;

    /** It has only transfers, and came before the first frame ended. */
    public static final int MAY_BE_LOADING = 1 << 7;

    public final RawPasses timed = new RawPasses();

    /** Its calls, whether or not its passes were timed. */
    public final CallCounter calls = new CallCounter();

    public int droppedPasses;

    // These are System.nanoTime() just before the submit, and when its results were seen complete.
    public long submitNanos;
    public long harvestNanos;

    /** How long the driver's own thread still worked on it after the program had flushed it. */
    public long driverLagNs;

    /** Its place among the device's submits, from 1 and without gaps. A frame is a range of these numbers. */
    public long sequence;

    /** How many frames had ended before it. A measurement goes by this, since it cannot wait for a frame's end. */
    public long framesBefore;

    /** Command buffers whose passes are unknown. A measurement counts each as one dropped pass. */
    public int unseenBuffers;

    public int flags;

    /** Empties it for a submit that is about to be made. */
    public void begin(int newFlags, long nowNanos) {
        timed.truncate(0);
        calls.clear();
        droppedPasses = 0;
        submitNanos = nowNanos;
        harvestNanos = nowNanos;
        driverLagNs = 0;
        sequence = NO_SEQUENCE;
        unseenBuffers = 0;
        flags = newFlags;
    }

    public boolean is(int flag) {
        return (flags & flag) != 0;
    }

    /** All of its passes, whether timed or not. */
    public int passes() {
        return timed.passes() + droppedPasses;
    }

    /** Forgets the times of its passes, which then count as dropped. */
    public void dropAll() {
        droppedPasses = passes();
        timed.truncate(0);
    }

    /** Drops the passes and parts for which there is no room, and returns how many it keeps. */
    public int keep(int room) {
        int found = 0;
        int end = 0;
        for (int entry = 0; entry < timed.size(); entry++) {
            found += timed.isDraw(entry) ? 0 : 1;
            end += found <= room ? 1 : 0;
        }
        timed.truncate(end);
        droppedPasses += Math.max(0, found - room);
        flags |= found > room ? FULL : 0;
        return Math.min(found, room);
    }

    @Override
    int maxWords() {
        // It has eight fields of its own, and its calls have eight.
        return 8 + 8 + timed.words();
    }

    @Override
    void pass(Words words) {
        sequence = words.pass(sequence);
        framesBefore = words.pass(framesBefore);
        submitNanos = words.pass(submitNanos);
        harvestNanos = words.pass(harvestNanos);
        driverLagNs = words.pass(driverLagNs);
        flags = (int) words.pass(flags);
        droppedPasses = (int) words.pass(droppedPasses);
        unseenBuffers = (int) words.pass(unseenBuffers);
        calls.isComplete = words.pass(calls.isComplete ? 1 : 0) != 0;
        if (calls.isComplete) {
            calls.draws = words.pass(calls.draws);
            calls.dispatches = words.pass(calls.dispatches);
            calls.pipelines = words.pass(calls.pipelines);
            calls.textures = words.pass(calls.textures);
            calls.uploads = words.pass(calls.uploads);
            calls.uploadedBytes = words.pass(calls.uploadedBytes);
            calls.readbacks = words.pass(calls.readbacks);
        }
        timed.pass(words);
    }
}
