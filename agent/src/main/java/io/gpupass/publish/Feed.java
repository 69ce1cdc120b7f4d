package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pause;
import io.gpupass.model.RawFrame;
import io.gpupass.model.Report;
import io.gpupass.options.Interval;
import io.gpupass.options.Options;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.TimingListener;
import io.gpupass.stream.Event;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.FrameCutter;
import io.gpupass.timing.FrameReader;
import io.gpupass.timing.JobHint;
import io.gpupass.timing.Loss;
import io.gpupass.timing.Profiles;
import io.gpupass.timing.Timeline;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.draws.Sweeps;
import io.gpupass.timing.hitch.Pauses;
import io.gpupass.timing.stats.Apart;
import io.gpupass.timing.stats.AsideShare;
import io.gpupass.timing.stats.AsideSums;
import io.gpupass.timing.stats.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Drains one device's stream into its timeline, and hands what comes out to every listener. */
final class Feed implements FrameCutter.Output, Timeline.Output {
    /** A device that never lets its stream run empty must not starve the others. */
    private static final int MAX_EVENTS_PER_POLL = 4_096;

    private final PublishedDevice device;
    private final FrameSource source;
    private final List<TimingListener> listeners;
    private final FrameCutter cutter;
    private final Timeline timeline;
    private final @Nullable Sweeps sweeps;
    final RenderSampler sampler;
    private final boolean profiling;
    private final JobHint jobHint;
    private final FrameReader asideReader;
    private final AsideSums aside = new AsideSums();
    private long nowNanos;

    /** The frame that comes next is the first that had too many passes. */
    private boolean isFull;

    private boolean saidFull;

    /** The host's side of the latest frame, which is the one in which a hitch is noticed. */
    private HostTimes latest = HostTimes.NONE;

    /** The event that is being handled. It stays here if the heap is full meanwhile. */
    private @Nullable Event unhandled;

    Feed(PublishedDevice device, FrameSource source, Options options, Pauses pauses, List<TimingListener> listeners) {
        this.device = device;
        this.source = source;
        this.listeners = listeners;
        DrawSource draws = DrawSource.of(source);
        sweeps = draws == null ? null : new Sweeps(draws, this::drawShares);
        Interval interval = options.interval();
        timeline = new Timeline(
                source.device(), source.labels(), device.ledger(), interval.frames(), interval.timeNs(), pauses, this);
        cutter = new FrameCutter(source.frameRoom(), this);
        jobHint = new JobHint(device.ledger()::nameOf);
        asideReader = new FrameReader(source.device(), loss -> {});
        profiling = options.cpu();
        sampler = new RenderSampler(source.openFrame(), timeline.stacks(), profiling);
        listeners.forEach(listener -> listener.deviceStarted(device.number(), source));
    }

    /** Returns true if the stream has run empty. */
    boolean poll() {
        nowNanos = System.nanoTime();
        timeline.advance(nowNanos);
        if (unhandled != null) {
            timeline.explain(Loss.HEAP_FULL);
            device.measurements().noteUnseenWork();
            cutter.recoverFrom(unhandled);
            unhandled = null;
        }
        int events = 0;
        while (events < MAX_EVENTS_PER_POLL && (unhandled = source.events().poll()) != null) {
            handle(unhandled);
            unhandled = null;
            events++;
        }
        if (device.isFlushWaiting()) {
            cutter.flush();
        }
        sampler.fetch(timeline.lateAfterNs());
        device.ledger().publish();
        if (events < MAX_EVENTS_PER_POLL) {
            device.drained(nowNanos, cutter.oldestNanos(nowNanos));
        }
        return events < MAX_EVENTS_PER_POLL;
    }

    private void handle(Event event) {
        if (event instanceof SubmitResult submit) {
            if (submit.is(SubmitResult.MEASURED)) {
                device.measurements().add(device, source, submit);
            }
            cutter.add(submit);
        } else if (event instanceof Marker marker) {
            cutter.add(marker);
        }
    }

    /** Takes the frames that are in the stream, after a fault. The fault may be here, so this may throw. */
    void abandon() {
        sampler.end();
        try {
            poll();
            finishSums();
        } finally {
            listeners.forEach(listener -> listener.deviceEnded(device.number()));
        }
    }

    /** Takes the last frames, and reports the totals of the whole run. */
    void finish() {
        sampler.end();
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
        DrawReport draws = device.profiles().wholeRunDraws();
        CpuReport cpu = device.profiles().wholeRunCpu();
        listeners.forEach(listener -> listener.wholeRunProfiles(draws, cpu));
        listeners.forEach(listener -> listener.deviceEnded(device.number()));
    }

    private void finishSums() {
        cutter.finish(source.framesEnded());
        timeline.finish();
        if (sweeps != null) {
            sweeps.finish();
        }
    }

    @Override
    public void frame(RawFrame frame, List<SubmitResult> submits) {
        if (isFull) {
            source.say(FullFrame.of(submits));
            isFull = false;
            saidFull = true;
        }
        frame.otherBlockedNs += sampler.sleptNs(HostTimes.of(frame));
        timeline.add(frame, submits, nowNanos);
    }

    @Override
    public void setAside(RawFrame submit) {
        List<AsideShare> passes = AsideShare.of(submit, asideReader.read(submit));
        passes.forEach(aside::add);
        listeners.forEach(listener -> listener.setAside(device.number(), passes));
    }

    @Override
    public void frameWasFull() {
        isFull = !saidFull;
    }

    @Override
    public void eventsWereLost() {
        timeline.explain(Loss.STREAM_FULL);
        device.measurements().noteUnseenWork();
    }

    @Override
    public void frame(Frame frame) {
        listeners.forEach(listener -> listener.frame(device.number(), frame));
        addSamples(frame);
        if (sweeps != null) {
            sweeps.add(frame);
        }
        if (jobHint.isDueAfter(frame)) {
            device.advise(JobHint.MESSAGE);
            listeners.forEach(listener -> listener.advice(device.number(), JobHint.MESSAGE));
        }
    }

    private void addSamples(Frame frame) {
        HostTimes host = frame.host();
        latest = host;
        if (profiling) {
            List<CpuShare> shares = timeline.stacks().between(host.startNanos(), host.endNanos());
            device.profiles().addCpu(shares, host.submitNanos());
            listeners.forEach(listener -> listener.cpuShares(device.number(), frame.number(), shares));
        }
        Pause pause = timeline.stacks().pause(frame.number(), host);
        if (pause != null) {
            listeners.forEach(listener -> listener.pause(device.number(), pause));
        }
    }

    private void drawShares(List<DrawShare> shares, long firstSubmitNanos) {
        device.profiles().addDraws(shares, firstSubmitNanos);
        listeners.forEach(listener -> listener.drawShares(device.number(), shares));
    }

    @Override
    public void framesDropped(long frame, long count) {
        listeners.forEach(listener -> listener.framesDropped(device.number(), frame, count));
    }

    @Override
    public void hitch(Hitch hitch) {
        List<CpuShare> shares = timeline.stacks().awakeBetween(latest, latest.startNanos(), latest.endNanos());
        listeners.forEach(listener -> listener.hitch(device.number(), hitch));
        listeners.forEach(listener -> listener.hitchShares(device.number(), hitch.frame(), shares));
    }

    @Override
    public void window(Report report) {
        // A listener that hears of the window may read the window's profiles from the MXBean.
        Profiles profiles = device.profiles();
        if (sweeps != null) {
            profiles.closeDraws(report);
        }
        if (profiling) {
            profiles.closeCpu(report);
        }
        listeners.forEach(listener -> listener.window(report, profiles.lastDraws(), profiles.lastCpu()));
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
