package io.gpupass.timing;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Report;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.cpu.CpuSums;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.draws.DrawSums;
import io.gpupass.timing.stats.Ledger;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds one device's samples of draws and of the render thread. The timing thread adds to it, and any thread may read
 * without a lock.
 */
public final class Profiles {
    /** The samples of what was submitted at {@code sinceNanos} or later. Without that instant it has all of them. */
    private record Period(@Nullable Long sinceNanos, DrawSums draws, CpuSums cpu) {
        static Period since(@Nullable Long nanos) {
            return new Period(nanos, new DrawSums(), new CpuSums());
        }
    }

    private final Ledger ledger;
    private final IntFunction<DrawNode> nodes;
    private final Period wholeRun = Period.since(null);
    private final Period window = Period.since(null);
    private volatile Period totals = wholeRun;

    /** A sweep can be longer than a window. A window in which none ends uses the shares of the one before. */
    private List<DrawShare> lastShares = List.of();

    private volatile DrawReport lastDraws = DrawReport.EMPTY;
    private volatile CpuReport lastCpu = CpuReport.EMPTY;

    /** Without a source no draws are sampled, and a profile shows only the passes. */
    public Profiles(Ledger ledger, @Nullable DrawSource source) {
        this.ledger = ledger;
        nodes = source == null ? id -> DrawNode.ROOT : source::node;
    }

    /** Returns the draws of the last finished window. */
    public DrawReport lastDraws() {
        return lastDraws;
    }

    /** Returns the render thread in the last finished window. */
    public CpuReport lastCpu() {
        return lastCpu;
    }

    public DrawProfile totalDraws() {
        return new DrawProfile(ledger.totals(), true, totals.draws.shares(), ledger::nameOf, nodes);
    }

    public CpuReport totalCpu() {
        return new CpuProfile(ledger.totals(), totals.cpu.shares()).report();
    }

    public DrawReport wholeRunDraws() {
        return new DrawProfile(ledger.wholeRun(), true, wholeRun.draws.shares(), ledger::nameOf, nodes).report();
    }

    public CpuReport wholeRunCpu() {
        return new CpuProfile(ledger.wholeRun(), wholeRun.cpu.shares()).report();
    }

    /** From now on the totals hold only the frames and sweeps that began at this instant or later. */
    public void reset(long nanos) {
        totals = Period.since(nanos);
    }

    // Only the timing thread calls the methods below.

    /** Adds the shares of one sweep. */
    public void addDraws(List<DrawShare> shares, long firstSubmitNanos) {
        periodsOf(firstSubmitNanos).forEach(period -> period.draws.addAll(shares));
    }

    /** Adds the samples of one frame. */
    public void addCpu(List<CpuShare> shares, long submitNanos) {
        periodsOf(submitNanos).forEach(period -> shares.forEach(period.cpu::add));
    }

    private List<Period> periodsOf(long submitNanos) {
        Period since = totals;
        return since.sinceNanos != null && submitNanos - since.sinceNanos >= 0
                ? List.of(wholeRun, window, since)
                : List.of(wholeRun, window);
    }

    /** Divides the passes of the window that has just ended, and starts the next window. */
    public void closeDraws(Report passes) {
        if (!window.draws.isEmpty()) {
            lastShares = window.draws.take();
        }
        lastDraws = new DrawProfile(passes, false, lastShares, ledger::nameOf, nodes).report();
    }

    /** Does the same for the window's frames. */
    public void closeCpu(Report frames) {
        lastCpu = new CpuProfile(frames, window.cpu.take()).report();
    }
}
