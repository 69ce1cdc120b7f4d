package io.gpupass.frames;

import io.gpupass.model.RawFrame;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A frame's CPU times. Only the waits of the thread that ends frames count: a loader thread may wait all day. */
final class FrameClock {
    private final AtomicLong waitNs = new AtomicLong();
    private final AtomicLong presentNs = new AtomicLong();
    private final AtomicLong pipelineNs = new AtomicLong();
    private final AtomicLong otherPipelineNs = new AtomicLong();
    private volatile @Nullable Thread frameThread;
    private long lastEndNanos;
    private boolean started;

    void blocked(Blocking kind, long nanos) {
        Thread thread = frameThread;
        if (thread == Thread.currentThread()) {
            (kind == Blocking.WAIT ? waitNs : kind == Blocking.PRESENT ? presentNs : pipelineNs).addAndGet(nanos);
        } else if (thread != null && kind == Blocking.PIPELINE) {
            otherPipelineNs.addAndGet(nanos);
        }
    }

    /** The first frame starts with its first real work, not with the uploads of a loading phase. */
    void start(long nowNanos) {
        if (!started) {
            started = true;
            lastEndNanos = nowNanos;
            frameThread = Thread.currentThread();
        }
    }

    void endFrame(RawFrame frame, long nowNanos) {
        start(nowNanos);
        if (frameThread != Thread.currentThread()) {
            frameThread = Thread.currentThread();
        }
        frame.endNanos = nowNanos;
        frame.wallNs = nowNanos - lastEndNanos;
        frame.waitNs = take(waitNs);
        frame.presentNs = take(presentNs);
        frame.pipelineNs = take(pipelineNs);
        frame.otherPipelineNs = take(otherPipelineNs);
        lastEndNanos = nowNanos;
    }

    private static long take(AtomicLong counter) {
        return counter.get() == 0 ? 0 : counter.getAndSet(0);
    }
}
