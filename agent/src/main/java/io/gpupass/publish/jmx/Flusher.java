package io.gpupass.publish.jmx;

import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits for results on the thread of whoever asked for them, and for a bounded time. */
final class Flusher {
    private static final long POLL_NS = 200_000;

    /** A longer time-out counts as this one, so that the arithmetic cannot overflow. */
    private static final long MAX_TIMEOUT_MS = TimeUnit.DAYS.toMillis(365);

    private final long deadlineNanos;

    private Flusher(long timeoutMs) {
        deadlineNanos =
                System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Math.max(0, Math.min(timeoutMs, MAX_TIMEOUT_MS)));
    }

    /** Returns true once the timing thread has added up all that the flush asks for, on every device. */
    static boolean flush(State state, Flush flush, long timeoutMs) {
        Flusher flusher = new Flusher(timeoutMs);
        // If all that the program has used is an API that cannot be timed, its work will never be in a report.
        boolean complete = state.devices().everHadOne() || !state.hasDeclined();
        for (PublishedDevice device : state.devices().live()) {
            complete &= flusher.flush(state, device, flush);
        }
        return complete && !state.stop().isStopped();
    }

    private boolean flush(State state, PublishedDevice device, Flush flush) {
        FrameSource source = device.source();
        if (source == null) {
            return true;
        }
        boolean settled;
        try {
            do {
                settled = source.isStopped() || source.settle(flush);
            } while (!settled && pause());
        } catch (RuntimeException | LinkageError fault) {
            state.stop().fail(fault);
            return false;
        }
        if (flush.wholeFrames()) {
            device.noteFlush(System.nanoTime());
        }
        long settledNanos = System.nanoTime();
        boolean drained;
        do {
            drained = device.wasDrainedAfter(settledNanos, flush);
        } while (!drained && !(source.isStopped() && flush.wholeFrames()) && pause());
        return settled && drained && !source.isStopped();
    }

    /** Returns false at the time-out, or if the caller has been interrupted. */
    private boolean pause() {
        if (System.nanoTime() - deadlineNanos >= 0 || Thread.currentThread().isInterrupted()) {
            return false;
        }
        LockSupport.parkNanos(POLL_NS);
        return true;
    }
}
