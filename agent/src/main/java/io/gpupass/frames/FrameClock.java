package io.gpupass.frames;

import io.gpupass.model.RawFrame;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Measures a frame's times on the CPU. Only the waits of the render thread, which submits the frame's work, count as
 * blocked time: a loader thread may wait all day, and so may a thread that only presents.
 *
 * <p>Any thread may call {@link #blocked}. The device's lock guards the rest.
 */
final class FrameClock {
    private final OpenFrame open = new OpenFrame();
    private final AtomicLong waitNs = new AtomicLong();
    private final AtomicLong presentNs = new AtomicLong();
    private final AtomicLong pipelineNs = new AtomicLong();
    private final AtomicLong driverNs = new AtomicLong();
    private final AtomicLong otherWaitNs = new AtomicLong();
    private final AtomicLong otherPresentNs = new AtomicLong();
    private final AtomicLong otherPipelineNs = new AtomicLong();
    private @Nullable Thread lastSubmitter;
    private boolean renderThreadSubmitted;

    OpenFrame openFrame() {
        return open;
    }

    void blocked(Blocking kind, long nanos) {
        Thread thread = open.thread();
        if (thread != null) {
            boolean own = thread == Thread.currentThread();
            if (kind == Blocking.WAIT) {
                (own ? waitNs : otherWaitNs).addAndGet(nanos);
            } else if (kind == Blocking.PRESENT) {
                (own ? presentNs : otherPresentNs).addAndGet(nanos);
            } else if (kind == Blocking.DRIVER) {
                driverNs.addAndGet(own ? nanos : 0);
            } else {
                (own ? pipelineNs : otherPipelineNs).addAndGet(nanos);
            }
        }
    }

    /** Notes that the calling thread has submitted work. The first such submit starts the first frame. */
    void start(long nowNanos) {
        lastSubmitter = Thread.currentThread();
        if (open.thread() == null) {
            open.begin(lastSubmitter, nowNanos);
        }
        renderThreadSubmitted |= lastSubmitter == open.thread();
    }

    /** The next frame begins with its first submit, as the first did. */
    void stop() {
        open.end();
        lastSubmitter = null;
    }

    void endFrame(RawFrame frame, long nowNanos) {
        Thread before = open.thread();
        Thread thread = renderThread(before);
        frame.endNanos = nowNanos;
        frame.wallNs = before == null ? 0 : nowNanos - open.startNanos();
        frame.waitNs = take(waitNs);
        frame.presentNs = take(presentNs);
        frame.pipelineNs = take(pipelineNs);
        frame.otherPipelineNs = take(otherPipelineNs);
        // If another thread has taken over, its waits in this frame are among those of the other threads.
        long othersWaitedNs = take(otherWaitNs);
        frame.otherBlockedNs = take(driverNs) + take(otherPresentNs) + (thread == before ? 0 : othersWaitedNs);
        lastSubmitter = null;
        renderThreadSubmitted = false;
        open.begin(thread, nowNanos);
    }

    /** Of several threads that submitted, prefers the one that ends the frame, and then the render thread so far. */
    private Thread renderThread(@Nullable Thread before) {
        if (before == null || lastSubmitter == Thread.currentThread()) {
            return Thread.currentThread();
        }
        return renderThreadSubmitted || lastSubmitter == null ? before : lastSubmitter;
    }

    private static long take(AtomicLong counter) {
        return counter.get() == 0 ? 0 : counter.getAndSet(0);
    }
}
