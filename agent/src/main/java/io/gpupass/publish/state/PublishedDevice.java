package io.gpupass.publish.state;

import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.model.DrawSource;
import io.gpupass.support.Threads;
import io.gpupass.timing.Profiles;
import io.gpupass.timing.stats.Ledger;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A device as readers see it. Its results stay readable after the device has ended and its stream has been freed. */
public final class PublishedDevice {
    private final int number;
    private final Ledger ledger;
    private final Measurements measurements;
    private final Profiles profiles;
    private final CountDownLatch ended = new CountDownLatch(1);

    private volatile @Nullable FrameSource source;
    private volatile String lastStatus = "";
    private volatile String advice = "";
    private volatile @Nullable Thread timingThread;
    private volatile long drainedNanos;
    private volatile long reportedNanos;
    private volatile long flushNanos;

    PublishedDevice(int number, FrameSource source, Measurements measurements) {
        this.measurements = measurements;
        drainedNanos = System.nanoTime();
        reportedNanos = drainedNanos;
        flushNanos = drainedNanos;
        this.number = number;
        this.source = source;
        ledger = new Ledger(source.device().name(), source.device().api(), number, source.labels());
        profiles = new Profiles(ledger, DrawSource.of(source));
    }

    public int number() {
        return number;
    }

    public Ledger ledger() {
        return ledger;
    }

    public Profiles profiles() {
        return profiles;
    }

    public Measurements measurements() {
        return measurements;
    }

    /**
     * The timing thread has read all that was in the stream at {@code nanos}. What was submitted before {@code
     * untilNanos} waits for no frame end, and so is in the reports.
     */
    public void drained(long nanos, long untilNanos) {
        timingThread = Thread.currentThread();
        reportedNanos = untilNanos;
        drainedNanos = nanos;
    }

    /** Returns true if that has happened since this instant for all of the flush. If not, it wakes the timing thread. */
    public boolean wasDrainedAfter(long nanos, Flush flush) {
        boolean drained =
                source == null || (drainedNanos - nanos > 0 && !(flush.wholeFrames() && flush.covers(reportedNanos)));
        if (!drained) {
            LockSupport.unpark(timingThread);
        }
        return drained;
    }

    /** A flush of whole frames wants all that is in the stream at this instant. */
    public void noteFlush(long nanos) {
        flushNanos = nanos;
    }

    /** Returns true if such a flush has come that the last poll did not serve. */
    public boolean isFlushWaiting() {
        return flushNanos - drainedNanos > 0;
    }

    /** Waits until the device's last frames are in its ledger. Returns false at the time-out. */
    public boolean awaitEnd(long timeoutMs) {
        return Threads.await(ended, timeoutMs);
    }

    /** Returns null once the device has ended. */
    public @Nullable FrameSource source() {
        return source;
    }

    /** Adds a sentence to the device's status. */
    public void advise(String sentence) {
        advice = " " + sentence;
    }

    String status() {
        FrameSource live = source;
        return (live == null ? lastStatus : live.status()) + advice;
    }

    void end(String status) {
        lastStatus = status;
        source = null;
        ended.countDown();
    }
}
