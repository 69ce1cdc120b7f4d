package io.gpupass.frames;

import io.gpupass.stream.Marker;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The frame that the host is working on, and its times on the CPU. Only the waits of the render thread, which submits
 * the frame's work, count as blocked time: a loader thread may wait all day, and so may a thread that only presents.
 *
 * <p>Any thread may call the public methods. The device's lock guards the rest.
 */
@SuppressWarnings("EnumOrdinal") // Arrays indexed by kind.
public final class OpenFrame {
    // These are the times in each kind of blocking call, of the render thread and of all others.
    private final long[] ownNs = new long[Blocking.values().length];
    private final long[] othersNs = new long[ownNs.length];

    private volatile @Nullable Thread thread;
    private volatile long startNanos;
    private volatile long threadSinceNanos;
    private @Nullable Thread lastSubmitter;
    private boolean renderThreadSubmitted;

    /** Returns the render thread, or null before the first frame. */
    public @Nullable Thread thread() {
        return thread;
    }

    /** Returns {@link System#nanoTime()} when the frame before it ended. */
    public long startNanos() {
        return startNanos;
    }

    /** Returns {@link System#nanoTime()} when the render thread took over. */
    public long threadSinceNanos() {
        return threadSinceNanos;
    }

    /** Notes that the calling thread has spent this long in one call. */
    public synchronized void blocked(Blocking kind, long nanos) {
        if (thread != null) {
            long[] sums = thread == Thread.currentThread() ? ownNs : othersNs;
            sums[kind.ordinal()] += nanos;
        }
    }

    /** Notes that the calling thread has submitted work. The first such submit starts the first frame. */
    void submitted(long nowNanos) {
        lastSubmitter = Thread.currentThread();
        if (thread == null) {
            startNanos = nowNanos;
            threadSinceNanos = nowNanos;
            thread = lastSubmitter;
        }
        renderThreadSubmitted |= lastSubmitter == thread;
    }

    /** The next frame begins with its first submit, as the first did. */
    void stop() {
        thread = null;
        lastSubmitter = null;
    }

    /** Writes the frame's times into the marker, and begins the next frame. */
    synchronized void end(Marker marker, long nowNanos) {
        // Of several threads that submitted, the one that ends the frame is preferred, and then the render thread.
        Thread before = thread;
        Thread next = Thread.currentThread();
        if (before != null && lastSubmitter != next) {
            next = renderThreadSubmitted || lastSubmitter == null ? before : lastSubmitter;
        }
        marker.endNanos = nowNanos;
        marker.wallNs = before == null ? 0 : nowNanos - startNanos;
        marker.waitNs = ownNs[Blocking.WAIT.ordinal()];
        marker.presentNs = ownNs[Blocking.PRESENT.ordinal()];
        marker.pipelineNs = ownNs[Blocking.PIPELINE.ordinal()];
        marker.otherPipelineNs = othersNs[Blocking.PIPELINE.ordinal()];
        marker.otherBlockedNs = ownNs[Blocking.DRIVER.ordinal()] + othersNs[Blocking.PRESENT.ordinal()];
        // If another thread has taken over, its waits in this frame are among those of the other threads.
        marker.otherBlockedNs += next == before ? 0 : othersNs[Blocking.WAIT.ordinal()];
        Arrays.fill(ownNs, 0);
        Arrays.fill(othersNs, 0);
        lastSubmitter = null;
        renderThreadSubmitted = false;
        startNanos = nowNanos;
        if (next != before) {
            threadSinceNanos = nowNanos;
            thread = next;
        }
    }
}
