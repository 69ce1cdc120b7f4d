package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.timing.stats.Ledger;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** A device as readers see it. It outlives its source, whose ring is large. */
public final class PublishedDevice {
    public final int number;
    public final Ledger ledger;
    final CountDownLatch ended = new CountDownLatch(1);

    private volatile @Nullable FrameSource source;
    private volatile String lastStatus = "";

    PublishedDevice(int number, FrameSource source) {
        this.number = number;
        this.source = source;
        ledger = new Ledger(source.device().name(), number, source.labels());
    }

    /** Null once the device has ended. */
    @Nullable
    FrameSource source() {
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
