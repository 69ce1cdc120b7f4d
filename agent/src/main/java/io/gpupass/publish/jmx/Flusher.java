package io.gpupass.publish.jmx;

import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for results on the thread of whoever asked for them, and for a bounded time. */
final class Flusher {
    private static final long POLL_NS = 200_000;

    private final State state;
    private final Flush flush;
    private final long timeoutNs;
    private final long startNanos = System.nanoTime();

    Flusher(State state, Flush flush, long timeoutMs) {
        this.state = state;
        this.flush = flush;
        timeoutNs = TimeUnit.MILLISECONDS.toNanos(timeoutMs);
    }

    /** Returns true once the timing thread has added up all that the flush asks for, on every device. */
    boolean flush() {
        // If all that the program has used is an API that cannot be timed, its work will never be in a report.
        boolean complete = state.devices.everHadOne() || !state.hasDeclined();
        try {
            for (PublishedDevice device : state.devices.live()) {
                FrameSource source = device.source();
                complete &= source == null || flush(device, source);
            }
        } catch (RuntimeException | LinkageError fault) {
            state.fail(fault);
        }
        return complete && !state.stopState().isStopped();
    }

    private boolean flush(PublishedDevice device, FrameSource source) {
        boolean settled = await(() -> source.isStopped() || source.settle(flush));
        if (flush.wholeFrames()) {
            device.noteFlush();
        }
        long settledNanos = System.nanoTime();
        boolean drained = await(() -> {
            state.wakeTimingThread();
            return device.wasDrainedAfter(settledNanos, flush) || (source.isStopped() && flush.wholeFrames());
        });
        return settled && drained && !source.isStopped();
    }

    /** Returns false at the time-out, or if the caller has been interrupted. */
    private boolean await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - startNanos >= timeoutNs
                    || Thread.currentThread().isInterrupted()) {
                return false;
            }
            LockSupport.parkNanos(POLL_NS);
        }
        return true;
    }
}
