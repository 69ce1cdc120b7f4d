package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.frames.edges.LooseResults;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.RawFrame;
import io.gpupass.model.Report;
import io.gpupass.model.draws.DrawReport;
import io.gpupass.model.draws.DrawShare;
import io.gpupass.model.draws.DrawSource;
import io.gpupass.options.Interval;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.TimingListener;
import io.gpupass.timing.JobHint;
import io.gpupass.timing.Timeline;
import io.gpupass.timing.apart.Apart;
import io.gpupass.timing.apart.AsideShare;
import io.gpupass.timing.apart.AsideSums;
import io.gpupass.timing.draws.Sweeps;
import io.gpupass.timing.hitch.Pauses;
import io.gpupass.timing.stats.Tally;
import io.gpupass.timing.ticks.FrameReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Drains one device's ring into its timeline, and hands what comes out to every listener. */
final class Feed implements Timeline.Output {
    /** A device that never lets its ring run empty must not starve the others. */
    private static final int MAX_FRAMES_PER_POLL = 1_024;

    private final PublishedDevice device;
    private final FrameSource source;
    private final List<TimingListener> listeners;
    private final Timeline timeline;
    private final @Nullable Sweeps sweeps;
    private final StackSampler sampler;
    private final SleepSampler sleeps;
    private final JobHint jobHint;
    private final FrameReader asideReader;
    private final AsideSums aside = new AsideSums();
    private final RawFrame raw = new RawFrame();
    private long lost;

    Feed(PublishedDevice device, FrameSource source, Interval interval, Pauses pauses, List<TimingListener> listeners) {
        this.device = device;
        this.source = source;
        this.listeners = listeners;
        DrawSource draws = DrawSource.of(source);
        sweeps = draws == null ? null : new Sweeps(draws, this::drawShares);
        timeline = new Timeline(
                source.device(), source.labels(), device.ledger(), interval.frames(), interval.timeNs(), pauses, this);
        jobHint = new JobHint(device.ledger()::nameOf);
        asideReader = new FrameReader(source.device(), loss -> {});
        sampler = new StackSampler(source.frames().openFrame(), timeline.stacks());
        sleeps = new SleepSampler(source.frames().openFrame());
        listeners.forEach(listener -> listener.deviceStarted(device.number(), source));
    }

    /** Returns true if the ring has run empty. */
    boolean poll() {
        long nowNanos = System.nanoTime();
        timeline.advance(nowNanos);
        int frames = 0;
        while (frames < MAX_FRAMES_PER_POLL && source.frames().poll(raw)) {
            // The single submits of a frame are handed on before it.
            takeLooseResults();
            raw.otherBlockedNs += sleeps.sleptNs(raw.wallNs);
            sampler.forgetEarlierThreads();
            timeline.add(raw, nowNanos);
            frames++;
        }
        takeLooseResults();
        long newlyLost = source.frames().lost() - lost;
        if (newlyLost > 0) {
            timeline.addLost(newlyLost);
            lost += newlyLost;
        }
        device.ledger().publish();
        if (frames < MAX_FRAMES_PER_POLL) {
            device.drained(nowNanos);
        }
        return frames < MAX_FRAMES_PER_POLL;
    }

    private void takeLooseResults() {
        for (LooseResults.Result result = source.loose().poll();
                result != null;
                result = source.loose().poll()) {
            switch (result.use()) {
                case MEASURED -> device.measurements().add(device, source, result);
                case RESET -> timeline.addResetShare(result.frame(), result.raw());
                case SET_ASIDE -> setAside(AsideShare.of(result.raw(), asideReader));
            }
        }
        long lostMeasured = source.loose().takeLostMeasured();
        if (lostMeasured > 0) {
            device.measurements().addLost(device, source, lostMeasured);
        }
        long lostAside = source.loose().takeLostAside();
        if (lostAside > 0) {
            setAside(List.of(AsideShare.untimed(lostAside)));
        }
    }

    private void setAside(List<AsideShare> shares) {
        shares.forEach(aside::add);
        listeners.forEach(listener -> listener.setAside(device.number(), shares));
    }

    /** Takes the samples of the render thread that are due. Returns how soon this should be called again. */
    long watchRenderThread() {
        return Math.min(sleeps.watch(), sampler.watch(timeline.lateAfterNs()));
    }

    /** Takes the frames that are in the ring, after a fault. The fault may be here, so this may throw. */
    void abandon() {
        try {
            poll();
            finishSums();
        } finally {
            listeners.forEach(listener -> listener.deviceEnded(device.number()));
        }
    }

    /** Takes the last frames, and reports the totals of the whole run. */
    void finish() {
        boolean empty = false;
        while (!empty) {
            empty = poll();
        }
        finishSums();
        if (source.isStopped()) {
            device.measurements().noteUnseenWork();
        }
        Tally tally = device.ledger().wholeRunTally();
        Report run = device.ledger().reportOf(tally);
        Apart apart = aside.listWith(run, tally.oneOffs(), source.labels());
        listeners.forEach(listener -> listener.wholeRun(run, apart));
        if (tally.isSkewed()) {
            listeners.forEach(listener -> listener.advice(device.number(), Tally.SKEWED));
        }
        if (sweeps != null) {
            DrawReport draws = device.draws().wholeRun().report();
            listeners.forEach(listener -> listener.wholeRunDraws(draws));
        }
        listeners.forEach(listener -> listener.deviceEnded(device.number()));
    }

    private void finishSums() {
        timeline.finish();
        if (sweeps != null) {
            sweeps.finish();
        }
    }

    @Override
    public void frame(Frame frame) {
        listeners.forEach(listener -> listener.frame(device.number(), frame));
        if (sweeps != null) {
            sweeps.add(frame);
        }
        if (jobHint.isDueAfter(frame)) {
            device.advise(JobHint.MESSAGE);
            listeners.forEach(listener -> listener.advice(device.number(), JobHint.MESSAGE));
        }
    }

    private void drawShares(List<DrawShare> shares, long firstSubmitNanos) {
        device.draws().add(shares, firstSubmitNanos);
        listeners.forEach(listener -> listener.drawShares(device.number(), shares));
    }

    @Override
    public void framesDropped(long frame, long count) {
        listeners.forEach(listener -> listener.framesDropped(device.number(), frame, count));
    }

    @Override
    public void hitch(Hitch hitch) {
        listeners.forEach(listener -> listener.hitch(device.number(), hitch));
    }

    @Override
    public void window(Report report) {
        // A listener that hears of the window may read the window's draws from the MXBean.
        DrawReport draws = sweeps == null ? DrawReport.EMPTY : device.draws().closeWindow(report);
        listeners.forEach(listener -> listener.window(report));
        listeners.forEach(listener -> listener.drawWindow(draws));
    }

    @Override
    public void worstHitch(Hitch hitch) {
        listeners.forEach(listener -> listener.worstHitch(device.number(), hitch));
    }

    @Override
    public void firstLoss(String message) {
        listeners.forEach(listener -> listener.firstLoss(device.number(), message));
    }
}
