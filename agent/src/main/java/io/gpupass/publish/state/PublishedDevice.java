package io.gpupass.publish.state;

import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.timing.stats.Ledger;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** A device as readers see it. Its results stay readable after the device has ended and its stream has been freed. */
public final class PublishedDevice {
    /** The number in the device's lines. A later device takes it again once this one has closed. */
    public final int number;

    public final Ledger ledger;

    /** Counted down once the device's last frames are in its ledger. */
    final CountDownLatch ended = new CountDownLatch(1);

    private volatile @Nullable FrameSource source;
    private volatile String lastStatus = "";
    private volatile String advice = "";
    private volatile long drainedNanos = System.nanoTime();
    private volatile long reportedNanos = drainedNanos;
    private volatile long flushNanos = drainedNanos;

    PublishedDevice(int number, FrameSource source) {
        this.number = number;
        this.source = source;
        ledger = new Ledger(source.device().name(), source.device().api(), number, source.labels(), source.draws());
    }

    /**
     * The timing thread has read all that was in the stream at {@code nanos}. What was submitted before {@code
     * untilNanos} waits for no frame end, and so is in the reports.
     */
    public void drained(long nanos, long untilNanos) {
        reportedNanos = untilNanos;
        drainedNanos = nanos;
    }

    /** Returns true if that has happened since this instant for all of the flush. */
    public boolean wasDrainedAfter(long nanos, Flush flush) {
        return source == null || (drainedNanos - nanos > 0 && !(flush.wholeFrames() && flush.covers(reportedNanos)));
    }

    /** A flush of whole frames wants all that is in the stream now. */
    public void noteFlush() {
        flushNanos = System.nanoTime();
    }

    /** Returns true if such a flush has come that the last poll did not serve. */
    public boolean isFlushWaiting() {
        return flushNanos - drainedNanos > 0;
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
