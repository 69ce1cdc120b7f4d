package io.gpupass.frames.edges;

import io.gpupass.model.EndedBy;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The edges that the program draws through its own work: where it ends frames, resets the totals and measures. The JVM
 * has one of these. Any thread may call, and nothing waits.
 */
public final class Edges {
    private final AtomicInteger measurements = new AtomicInteger();
    private final AtomicInteger everBegun = new AtomicInteger();
    private volatile @Nullable String frameMethod;
    private volatile boolean endFrameCalled;
    private volatile boolean everReset;
    private volatile long resetNanos;

    /** From now on, only the returns of this method end frames. It is named as in {@code Game.frame}. */
    public void endFramesAt(String method) {
        // This runs before the host's main method, where the first string concatenation would be slow.
        frameMethod = "each return of ".concat(method);
    }

    /** From now on, only calls of {@code endFrame} end frames. */
    public void noteEndFrameCall() {
        endFrameCalled = true;
    }

    /** Returns how the program ends its frames, or null if it leaves that to the agent. */
    public @Nullable EndedBy programEnds() {
        return endFrameCalled ? EndedBy.CALL : frameMethod != null ? EndedBy.METHOD : null;
    }

    /** Returns the instant of the reset. */
    public synchronized long noteReset() {
        resetNanos = System.nanoTime();
        everReset = true;
        return resetNanos;
    }

    public void measurementBegun() {
        measurements.incrementAndGet();
        everBegun.incrementAndGet();
    }

    /** Returns a number that changes whenever a measurement begins. */
    public int latestMeasurement() {
        return everBegun.get();
    }

    public void measurementEnded() {
        measurements.decrementAndGet();
    }

    public boolean isMeasuring() {
        return measurements.get() > 0;
    }

    public boolean wasResetAfter(long nanos) {
        return everReset && resetNanos - nanos > 0;
    }

    /** Completes "a frame ends at", or returns null if the program leaves that to the agent. */
    public @Nullable String describeEnds() {
        return endFrameCalled ? "each call of endFrame" : frameMethod;
    }
}
