package io.gpupass.publish.state;

import io.gpupass.frames.FrameSource;
import io.gpupass.model.draws.DrawSource;
import io.gpupass.support.Threads;
import io.gpupass.timing.draws.DrawLedger;
import io.gpupass.timing.stats.Ledger;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** A device as readers see it. Its results stay readable after the device has ended and its ring has been freed. */
public final class PublishedDevice {
    private final int number;
    private final Ledger ledger;
    private final DrawLedger draws;
    private final CountDownLatch ended = new CountDownLatch(1);

    private volatile @Nullable FrameSource source;
    private volatile String lastStatus = "";

    PublishedDevice(int number, FrameSource source) {
        this.number = number;
        this.source = source;
        ledger = new Ledger(source.device().name(), source.device().api(), number, source.labels());
        draws = new DrawLedger(ledger, DrawSource.of(source));
    }

    public int number() {
        return number;
    }

    public Ledger ledger() {
        return ledger;
    }

    public DrawLedger draws() {
        return draws;
    }

    /** Waits until the device's last frames are in its ledger. Returns false at the time-out. */
    public boolean awaitEnd(long timeoutMs) {
        return Threads.await(ended, timeoutMs);
    }

    /** Returns null once the device has ended. */
    public @Nullable FrameSource source() {
        return source;
    }

    String status() {
        FrameSource live = source;
        return live == null ? lastStatus : live.status();
    }

    void end(String status) {
        lastStatus = status;
        source = null;
        ended.countDown();
    }
}
