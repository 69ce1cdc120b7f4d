package io.gpupass.publish;

import io.gpupass.frames.OpenFrame;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Estimates how much of its time the render thread sleeps in Java, as it does in a frame limiter. No hook sees that, so
 * it would pass for work. It runs on the timing thread, and reading a thread's state does not disturb that thread.
 */
final class SleepSampler {
    /** The gaps between samples are random, so that they cannot fall into step with the frames. */
    private static final long MAX_GAP_NS = 40_000_000;

    /** The estimate is a moving average of about this many samples. */
    private static final int SAMPLES = 16;

    /** A single sleep gives a smaller share than this, and is no frame limiter. */
    private static final double MIN_SHARE = 0.1;

    private final OpenFrame frame;
    private long dueNanos = System.nanoTime();
    private int samples;
    private double share;

    SleepSampler(OpenFrame frame) {
        this.frame = frame;
    }

    /** Takes a sample if one is due, and returns the nanoseconds until the next. */
    long watch() {
        Thread thread = frame.thread();
        long nowNanos = System.nanoTime();
        if (nowNanos - dueNanos >= 0) {
            dueNanos = nowNanos + ThreadLocalRandom.current().nextLong(MAX_GAP_NS);
            if (thread != null) {
                samples = Math.min(SAMPLES, samples + 1);
                share += ((thread.getState() == Thread.State.TIMED_WAITING ? 1 : 0) - share) / samples;
            }
        }
        return dueNanos - nowNanos;
    }

    /** Returns how long the thread has probably slept in a recent frame of this length. */
    long sleptNs(long wallNs) {
        return share < MIN_SHARE ? 0 : Math.round(share * (double) wallNs);
    }
}
