package io.gpupass.opengl;

import org.jspecify.annotations.Nullable;

/**
 * Lets the draws that only continue a piece go by without a lock. A call into the driver waits for every load before
 * it, so all that such a draw reads and writes is in this one object, and its count is passed on later.
 */
final class QuickDraws {
    /** How many draws have gone by. It may wrap, so only its differences mean anything. */
    int count;

    private int limit;

    /** The thread whose draws continue the piece, or null if none do. */
    private volatile @Nullable Thread thread;

    /** Counts a draw of the calling thread, or returns false if that needs more than a count. */
    boolean take() {
        if (thread == Thread.currentThread() && count != limit) {
            count++;
            return true;
        }
        return false;
    }

    /** No more than this many further draws may go by. */
    void allow(int draws) {
        limit = count + draws;
    }

    void start() {
        thread = Thread.currentThread();
    }

    /** Any thread may call it. */
    void stop() {
        thread = null;
    }
}
