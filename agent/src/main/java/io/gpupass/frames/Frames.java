package io.gpupass.frames;

import io.gpupass.model.EndedBy;
import io.gpupass.options.Options;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;

/**
 * Tells the timing thread where one device's frames end. It numbers the submits, and writes a marker after the last of
 * each frame. The API wing guards it with the device's lock.
 */
public final class Frames {
    /** While no frame ends, the passes of this many full frames are timed, in case a renderer is that far ahead. */
    private static final int MAX_OPEN_FRAMES = 8;

    public final FrameEnds ends;
    public final OpenFrame open = new OpenFrame();

    /** The semaphores by which a present on another thread finds its work. */
    public final Signals signals = new Signals(this);

    /** How many passes and parts can be timed in one frame. */
    final int room;

    final Submits submits;

    /** The sequence number of the latest submit. */
    long sequence;

    private final DeviceHealth health;
    private final Edges edges;
    private final StatusNotes notes;
    private final StoppedPresents presents;
    private final Marker marker = new Marker();

    private final int resetsAtStart;
    private volatile long number;
    private long endedSequence;
    private long lastWorkSequence;

    // What has been submitted since the last marker. The threads that submitted work have one bit each.
    private long openPasses;
    private long openTransfers;
    private long workThreads;

    /** The latest submit of each thread, in the place of its bit. */
    private final long[] latestOfThread = new long[Long.SIZE];

    /** What ended the last frame that had work. */
    private EndedBy workEndedBy = EndedBy.UNKNOWN;

    private long serial = 1;
    private boolean rendererRunsAhead;
    private boolean mayHaveBeenAFrame;
    private int latestMeasurement;
    private long numberAtMeasurement;

    Frames(Options options, DeviceHealth health, StatusNotes notes) {
        this.health = health;
        this.notes = notes;
        edges = health.edges;
        submits = new Submits(options, health);
        ends = new FrameEnds(options.frame(), health);
        presents = new StoppedPresents(notes);
        resetsAtStart = edges.resets;
        room = options.queries() / 2;
    }

    /** Returns how many frames have ended. Any thread may ask. */
    public long ended() {
        return number;
    }

    /** Returns the work of the last presented frame, as {@link #worked} counted it. */
    public long usualWork() {
        return presents.usualWork;
    }

    /**
     * Call before each call that submits. Returns true if naming must take it for a new frame although none has ended,
     * or it would call a pass "#2" in the second measurement, or in the frame by which a renderer is ahead.
     */
    public boolean beginsAnew() {
        boolean anew = (rendererRunsAhead || mayHaveBeenAFrame) && ends.endsAtPresent();
        mayHaveBeenAFrame = false;
        if (edges.measurements != latestMeasurement) {
            latestMeasurement = edges.measurements;
            anew |= number == numberAtMeasurement;
            numberAtMeasurement = number;
        }
        serial += anew ? 1 : 0;
        return anew;
    }

    /** Returns a submit that the caller must release. It has {@code work} if any pass is neither a transfer nor a build. */
    public PendingSubmit begin(boolean work, boolean skipped, long nowNanos) {
        int flags = (work ? SubmitResult.WORK : 0) | (edges.openMeasurements > 0 ? SubmitResult.MEASURED : 0);
        if (skipped || health.isPausedForFrames() || ends.isUndecided(nowNanos)) {
            flags |= SubmitResult.SKIPPED;
        } else if (presents.stopped && ends.endsAtPresent()) {
            flags |= SubmitResult.SET_ASIDE | SubmitResult.OVERFLOW;
        } else if (!work) {
            flags |= loadingFlags();
        }
        if (openPasses >= (long) MAX_OPEN_FRAMES * room) {
            flags |= SubmitResult.OVERFLOW;
        }
        boolean onlyCounted = (flags & SubmitResult.OVERFLOW) != 0 && (flags & SubmitResult.MEASURED) == 0;
        PendingSubmit submit = submits.begin(flags, onlyCounted ? 0 : room, nowNanos);
        submit.serial = serial;
        return submit;
    }

    /**
     * Returns true if the submit's passes are to be read back. A frame that finds no free slot is dropped whole. A
     * submit that {@code mayLinger} takes none, and only needs room for its passes.
     */
    public boolean claimSlot(PendingSubmit submit, boolean mayLinger) {
        return submits.claimSlot(submit, mayLinger || ends.endsAtSubmit());
    }

    /** Counts passes that the driver has accepted. With its first, the submit joins the open frame. */
    public void submitted(PendingSubmit submit, int passes) {
        SubmitResult result = submit.result;
        if (submit.passes == 0) {
            result.framesBefore = number;
        }
        submit.passes += passes;
        if (passes == 0 || result.is(SubmitResult.SET_ASIDE)) {
            return;
        }
        if (result.sequence == SubmitResult.NO_SEQUENCE) {
            result.sequence = ++sequence;
        }
        openPasses += passes;
        if (!submit.hasWork()) {
            openTransfers += passes;
            return;
        }
        lastWorkSequence = sequence;
        int thread = threadIndex();
        workThreads |= 1L << thread;
        latestOfThread[thread] = sequence;
        // Before the first present nothing tells whether the renderer is ahead, and most submit a frame at once.
        mayHaveBeenAFrame = number == 0 && passes > 1;
        open.submitted(result.submitNanos);
    }

    /** Counts work for {@link StoppedPresents}. Returns true if that has just set the open submits aside. */
    public boolean worked(long amount, long nowNanos) {
        if (notes.endedBy == null) {
            notes.worked(nowNanos);
        }
        boolean stopped = ends.endsAtPresent() && presents.worked(amount, nowNanos);
        if (stopped) {
            setAsideOpenSubmits();
        }
        return stopped;
    }

    /**
     * Returns true if later work begins a new frame. {@code shown} is the submit of another thread that the present's
     * semaphores lead to, or {@link Signals#NONE}.
     */
    public boolean presented(long[] swapchains, int count, FrameMark mark, long shown, long nowNanos) {
        if (health.isStopped()) {
            return false;
        }
        if (ends.endsAt(mark)) {
            closeFrame();
            end(nowNanos);
            return true;
        }
        boolean endsFrame = count > 0 && ends.presented(swapchains, count, nowNanos, this);
        if (count > 0 && presents.presented(endsFrame, nowNanos)) {
            setAsideOpenSubmits();
            open.end(marker, nowNanos);
            return true;
        }
        if (endsFrame) {
            closeFrame();
            endAtPresent(shown, nowNanos);
        }
        return endsFrame;
    }

    /** The program has ended a frame. Every device is told so, and one that had no passes in it counts no frame. */
    public void endByProgram(long nowNanos) {
        if (edges.programEnds() == null || health.isStopped()) {
            return;
        }
        if (openPasses > 0) {
            closeFrame();
            end(nowNanos);
        } else {
            open.end(marker, nowNanos);
        }
    }

    /**
     * Gives later submits another slot and another serial. A submit that will end a frame calls this before the driver
     * has accepted it, and {@link #end} afterwards.
     */
    public void closeFrame() {
        serial++;
        submits.closeFrame();
    }

    /** Ends a frame after the latest submit. */
    public void end(long nowNanos) {
        writeFrame(Marker.Meaning.FRAME, sequence, nowNanos);
    }

    /** Nothing is left that could draw. The time until something does belongs to no frame, nor does the open work. */
    public void interrupt() {
        write(Marker.Meaning.UNFINISHED, sequence);
        closeFrame();
        open.stop();
        presents.forget();
    }

    /** Returns true once all submits that the flush asks for are in the stream. */
    public boolean settle(Flush flush, long nowNanos) {
        if (flush.wholeFrames() && ends.endsAtSubmit() && openPasses > 0 && workThreads == 0) {
            // These transfers would wait for a submit with other passes, which may never come.
            closeFrame();
            end(nowNanos);
        }
        return !submits.delays(flush);
    }

    /** Writes the submit's results into the stream. The caller must not use it afterwards. */
    public void release(PendingSubmit submit) {
        submits.release(submit, sequence);
    }

    /** Releases a submit that the driver has refused. */
    public void cancel(PendingSubmit submit) {
        // Without a new serial, naming would call each pass of the second try "#2".
        serial++;
        submit.result.unseenBuffers = 0;
        release(submit);
    }

    /** Releases a submit whose results will never come, and counts its frame as dropped. */
    public void abandon(PendingSubmit submit) {
        submit.result.flags |= SubmitResult.DROPPED;
        release(submit);
    }

    /** True if a report would count the submit, were its results to arrive. */
    public boolean isAwaited(PendingSubmit submit) {
        return submit.counts() && submit.result.sequence <= endedSequence;
    }

    /** Transfers are loading work where they have filled a frame by themselves, and may be so in the first frame. */
    private int loadingFlags() {
        EndedBy by = ends.endedBy();
        // Whoever resets the totals wants all that follows in them.
        boolean wanted = edges.isInOwnFrame() || edges.resets != resetsAtStart;
        boolean first = workEndedBy != by && !wanted;
        if (openTransfers >= room && (first || !by.isByProgram())) {
            return SubmitResult.SET_ASIDE;
        }
        return first ? SubmitResult.MAY_BE_LOADING : 0;
    }

    private void endAtPresent(long shown, long nowNanos) {
        if ((workThreads & 1L << threadIndex()) != 0
                || lastWorkSequence <= endedSequence
                || onlyOtherWindowsFollow(shown)) {
            writeFrame(Marker.Meaning.FRAME, sequence, nowNanos);
        } else if (shown > endedSequence) {
            rendererRunsAhead |= shown < lastWorkSequence;
            writeFrame(Marker.Meaning.FRAME, shown, nowNanos);
        } else {
            rendererRunsAhead = true;
            writeFrame(Marker.Meaning.OLDEST_FRAME, sequence, nowNanos);
        }
    }

    /** Where each window has a thread, what other threads submit after the shown work is not a renderer's next frame. */
    private boolean onlyOtherWindowsFollow(long shown) {
        if (shown > endedSequence && ends.swapchains.count() > 1) {
            for (long latest : latestOfThread) {
                if (latest == shown) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Ends a frame in hindsight, at an earlier present of a swapchain that has just taken over. */
    void endMissedFrame(long last, long nanos) {
        if (last >= endedSequence && !presents.stopped) {
            writeFrame(Marker.Meaning.FRAME, last, nanos);
            workThreads = 1L << threadIndex();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the holder of the device's lock writes.
    private void writeFrame(Marker.Meaning meaning, long last, long endNanos) {
        EndedBy by = ends.endedBy();
        if (by != notes.endedBy && last > endedSequence) {
            notes.frameEnded(by);
        }
        workEndedBy = lastWorkSequence > endedSequence ? by : workEndedBy;
        marker.number = ++number;
        marker.endedBy = by;
        open.end(marker, endNanos);
        write(meaning, last);
    }

    private void setAsideOpenSubmits() {
        closeFrame();
        write(Marker.Meaning.SET_ASIDE, sequence);
    }

    private void write(Marker.Meaning meaning, long last) {
        marker.meaning = meaning;
        marker.last = last;
        submits.write(marker, sequence);
        // Only the timing thread learns where the oldest frame ends, so the submits after it count as open here.
        endedSequence = meaning == Marker.Meaning.OLDEST_FRAME ? endedSequence : last;
        openPasses = 0;
        openTransfers = 0;
        workThreads = 0;
    }

    private static int threadIndex() {
        return (int) Thread.currentThread().getId() & (Long.SIZE - 1);
    }
}
