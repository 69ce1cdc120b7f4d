package io.gpupass.publish;

import io.gpupass.frames.OpenFrame;
import io.gpupass.stacks.Stacks;
import io.gpupass.timing.hitch.StackSamples;

/** Takes the render thread's stack while its frame runs late. It runs on the timing thread. */
final class StackSampler {
    /**
     * Taking a stack stops the thread for a moment, and on Java 17 all the others too. So after each sample the frame
     * must grow by a quarter before the next, and a program that has simply stopped drawing is soon left alone.
     */
    private static final int GROWTH_DIVISOR = 4;

    private static final long MIN_GAP_NS = 5_000_000;
    private static final long MAX_FRAME_NS = 30_000_000_000L;

    private final OpenFrame frame;
    private final StackSamples samples;
    private long sampledStartNanos;
    private long sampledAtNs;

    StackSampler(OpenFrame frame, StackSamples samples) {
        this.frame = frame;
        this.samples = samples;
    }

    /** Takes a sample if one is due, and returns the nanoseconds until the next could be. */
    long watch(long lateAfterNs) {
        Thread thread = frame.thread();
        long startNanos = frame.startNanos();
        long elapsedNs = System.nanoTime() - startNanos;
        if (thread == null || elapsedNs > MAX_FRAME_NS) {
            return Long.MAX_VALUE;
        }
        boolean first = startNanos != sampledStartNanos;
        long dueNs = first ? lateAfterNs : sampledAtNs + Math.max(MIN_GAP_NS, sampledAtNs / GROWTH_DIVISOR);
        if (elapsedNs < dueNs) {
            return dueNs - Math.max(0, elapsedNs);
        }
        StackTraceElement[] stack = thread.getStackTrace();
        // The time is read afterwards, because the thread may have moved on while we waited for it.
        long nowNanos = System.nanoTime();
        long weightNs = nowNanos - startNanos - (first ? lateAfterNs - MIN_GAP_NS : sampledAtNs);
        if (frame.startNanos() == startNanos) {
            samples.add(nowNanos, weightNs, Stacks.of(stack).frames());
        }
        sampledStartNanos = startNanos;
        sampledAtNs = nowNanos - startNanos;
        return MIN_GAP_NS;
    }

    /**
     * Call this before a frame is judged. If another thread turns out to have submitted it, as in a job system, the
     * samples show what the earlier thread did instead.
     */
    void forgetEarlierThreads() {
        samples.forgetUntil(frame.threadSinceNanos());
    }
}
