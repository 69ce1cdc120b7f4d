package io.gpupass.frames;

import org.jspecify.annotations.Nullable;

/** What the timing thread can see of the frame that the host is working on, so that it notices when one runs late. */
public final class OpenFrame {
    private volatile @Nullable Thread thread;
    private volatile long startNanos;
    private volatile long threadSinceNanos;

    /** The thread that submits the frames' work, or null before the first frame. */
    public @Nullable Thread thread() {
        return thread;
    }

    /** {@link System#nanoTime()} when the frame before it ended. */
    public long startNanos() {
        return startNanos;
    }

    /** {@link System#nanoTime()} when that thread took over. */
    public long threadSinceNanos() {
        return threadSinceNanos;
    }

    void end() {
        thread = null;
    }

    void begin(Thread renderThread, long nowNanos) {
        if (renderThread != thread) {
            threadSinceNanos = nowNanos;
        }
        startNanos = nowNanos;
        thread = renderThread;
    }
}
