package io.gpupass.frames;

import io.gpupass.model.EndedBy;
import org.jspecify.annotations.Nullable;

/**
 * What the program itself has said about its work: where it ends frames, and when it measures. The JVM has one of
 * these. Any thread may call, and nothing waits.
 */
public final class Edges {
    // These count the measurements that are open, all that were ever begun, and the resets.
    volatile int openMeasurements;
    volatile int measurements;
    volatile int resets;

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

    public synchronized void noteReset() {
        resets++;
    }

    /** True while the program is in a frame of its own making. */
    boolean isInOwnFrame() {
        return inFrameMethod || endFrameCalled;
    }

    public synchronized void measurementBegun() {
        openMeasurements++;
        measurements++;
    }

    /** Returns true once a measurement has ever begun. */
    public boolean hasMeasured() {
        return measurements > 0;
    }

    public synchronized void measurementEnded() {
        openMeasurements--;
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
