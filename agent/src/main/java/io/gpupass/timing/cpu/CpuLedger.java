package io.gpupass.timing.cpu;

import io.gpupass.model.CpuReport;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Ledger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the samples of one device's render thread. The timing thread adds, and any thread may read without a lock. */
public final class CpuLedger {
    private record SinceReset(long nanos, CpuSums sums) {}

    private final Ledger ledger;
    private final CpuSums wholeRun = new CpuSums();
    private final CpuSums window = new CpuSums();
    private volatile @Nullable SinceReset sinceReset;
    private volatile CpuReport report = CpuReport.EMPTY;

    public CpuLedger(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Returns the last finished window. */
    public CpuReport report() {
        return report;
    }

    public CpuReport totals() {
        SinceReset since = sinceReset;
        return new CpuProfile(ledger.totals(), (since != null ? since.sums : wholeRun).shares()).report();
    }

    public CpuReport wholeRun() {
        return new CpuProfile(ledger.wholeRun(), wholeRun.shares()).report();
    }

    /** From now on the totals hold only the frames that were submitted at this instant or later. */
    public void reset(long nanos) {
        sinceReset = new SinceReset(nanos, new CpuSums());
    }

    // Only the timing thread calls the methods below.

    /** Adds the samples of one frame. */
    public void add(List<CpuShare> shares, long submitNanos) {
        shares.forEach(wholeRun::add);
        shares.forEach(window::add);
        SinceReset since = sinceReset;
        if (since != null && submitNanos - since.nanos >= 0) {
            shares.forEach(since.sums::add);
        }
    }

    /** Divides the frames of the window that has just ended, and starts the next window. */
    public void closeWindow(Report frames) {
        report = new CpuProfile(frames, window.take()).report();
    }
}
