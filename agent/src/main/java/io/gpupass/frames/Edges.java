package io.gpupass.frames;

import io.gpupass.model.EndedBy;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * What the program itself has said about its work: where it ends frames, and when it measures. The JVM has one of
 * these. Any thread may call, and nothing waits.
 */
public final class Edges {
    private final AtomicInteger measurements = new AtomicInteger();
    private final AtomicInteger everBegun = new AtomicInteger();
    private final AtomicInteger resets = new AtomicInteger();
    private volatile @Nullable String frameMethod;
    private volatile boolean endFrameCalled;
    private volatile boolean inFrameMethod;

    /** From now on, only the returns of this method end frames. It is named as in {@code Game.frame}. */
    public void endFramesAt(String method) {
        frameMethod = method;
    }

    /** From now on, only calls of {@code endFrame} end frames. */
    public void noteEndFrameCall() {
        endFrameCalled = true;
    }

    /** Returns how the program ends its frames, or null if it leaves that to the agent. */
    public @Nullable EndedBy programEnds() {
        return endFrameCalled ? EndedBy.CALL : frameMethod != null ? EndedBy.METHOD : null;
    }

    public void noteFrameMethod(boolean running) {
        inFrameMethod = running;
    }

    public void noteReset() {
        resets.incrementAndGet();
    }

    int resets() {
        return resets.get();
    }

    /** True while the program is in a frame of its own making. */
    boolean isInOwnFrame() {
        return inFrameMethod || endFrameCalled;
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

    /** Returns what ends a frame, for the log: for example {@code each present}. */
    String describe(EndedBy by) {
        return switch (by) {
            case CALL -> "each call of endFrame";
            case METHOD -> "each return of ".concat(String.valueOf(frameMethod));
            case MARK -> "each VK_EXT_frame_boundary mark";
            case SUBMIT -> "each submit with passes";
            default -> "each present";
        };
    }
}
