package io.gpupass.timing.draws;

import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Ledger;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Holds the shares of one device. The timing thread adds to it, and any thread may read without a lock. */
public final class DrawLedger {
    private record SinceReset(long nanos, DrawSums sums) {}

    private final Ledger ledger;
    private final IntFunction<DrawNode> nodes;
    private final DrawSums wholeRun = new DrawSums();
    private final DrawSums window = new DrawSums();

    /** A sweep can be longer than a window. A window in which none ends uses the shares of the one before. */
    private List<DrawShare> lastShares = List.of();

    private volatile @Nullable SinceReset sinceReset;
    private volatile DrawReport report = DrawReport.EMPTY;

    /** Without a source no draws are sampled, and a profile shows only the passes. */
    public DrawLedger(Ledger ledger, @Nullable DrawSource source) {
        this.ledger = ledger;
        nodes = source == null ? id -> DrawNode.ROOT : source::node;
    }

    /** Returns the draws of the last finished window. */
    public DrawReport report() {
        return report;
    }

    public DrawProfile totals() {
        SinceReset since = sinceReset;
        return profile(ledger.totals(), true, (since != null ? since.sums : wholeRun).shares());
    }

    public DrawProfile wholeRun() {
        return profile(ledger.wholeRun(), true, wholeRun.shares());
    }

    /** From now on the totals hold only the sweeps that began at this instant or later. */
    public void reset(long nanos) {
        sinceReset = new SinceReset(nanos, new DrawSums());
    }

    // Only the timing thread calls the methods below.

    public void add(List<DrawShare> shares, long firstSubmitNanos) {
        wholeRun.addAll(shares);
        window.addAll(shares);
        SinceReset since = sinceReset;
        if (since != null && firstSubmitNanos - since.nanos >= 0) {
            since.sums.addAll(shares);
        }
    }

    /** Divides the passes of the window that has just ended, and starts the next window. */
    public DrawReport closeWindow(Report passes) {
        if (!window.isEmpty()) {
            lastShares = window.take();
        }
        report = profile(passes, false, lastShares).report();
        return report;
    }

    private DrawProfile profile(Report passes, boolean coversShares, List<DrawShare> shares) {
        return new DrawProfile(passes, coversShares, shares, ledger::nameOf, nodes);
    }
}
