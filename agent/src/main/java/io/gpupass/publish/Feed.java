package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchReport;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.options.Interval;
import io.gpupass.options.Options;
import io.gpupass.publish.jfr.DeviceRecorder;
import io.gpupass.publish.jfr.JfrSink;
import io.gpupass.publish.jmx.Management;
import io.gpupass.publish.log.DeviceLog;
import io.gpupass.publish.log.MemoryLines;
import io.gpupass.publish.log.RunTables;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.stream.Event;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.FrameCutter;
import io.gpupass.timing.FrameReader;
import io.gpupass.timing.JobHint;
import io.gpupass.timing.Loss;
import io.gpupass.timing.RawFrame;
import io.gpupass.timing.Timeline;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.draws.Sweeps;
import io.gpupass.timing.hitch.HitchDetector;
import io.gpupass.timing.hitch.SampledHitch;
import io.gpupass.timing.stats.AsideShare;
import io.gpupass.timing.stats.AsideSums;
import io.gpupass.timing.stats.Ledger;
import io.gpupass.timing.stats.Tally;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drains one device's stream into its timeline, and hands what comes out to the log, JMX and Flight Recorder. */
final class Feed implements FrameCutter.Output, Timeline.Output {
    /** A device that never lets its stream run empty must not starve the others. */
    private static final int MAX_EVENTS_PER_POLL = 4_096;

    final RenderSampler sampler;
    private final State state;
    private final PublishedDevice device;
    private final FrameSource source;
    private final DeviceLog log;
    private final Management management;
    private final DeviceRecorder recorder;
    private final @Nullable MemoryLines memoryLines;
    private final FrameCutter cutter;
    private final HitchDetector hitches;
    private final Timeline timeline;
    private final @Nullable Sweeps sweeps;
    private final boolean profiling;
    private final JobHint jobHint;
    private final FrameReader asideReader;
    private final AsideSums aside = new AsideSums();
    private long nowNanos;
    private boolean saidFull;

    /** The event that is being handled. It stays here if the heap is full meanwhile. */
    private @Nullable Event unhandled;

    Feed(
            State state,
            PublishedDevice device,
            Options options,
            Management management,
            JfrSink recorder,
            @Nullable MemoryLines memoryLines) {
        this.state = state;
        this.device = device;
        this.management = management;
        this.memoryLines = memoryLines;
        source = Objects.requireNonNull(device.source());
        log = new DeviceLog(device.number, options.detail(), state.log::line, state);
        this.recorder = new DeviceRecorder(recorder, source);
        DrawSource draws = source.draws();
        sweeps = draws == null ? null : new Sweeps(draws, this::drawShares);
        Interval interval = options.interval();
        hitches = new HitchDetector(source.labels(), management);
        timeline = new Timeline(source.device(), device.ledger, hitches, interval.frames(), interval.timeNs(), this);
        cutter = new FrameCutter(source.frameRoom(), this);
        jobHint = new JobHint(device.ledger::nameOf);
        asideReader = new FrameReader(source.device(), loss -> {});
        profiling = options.cpu();
        sampler = new RenderSampler(source.openFrame(), hitches.stacks, profiling);
    }

    /**
     * Fetches the device's results, and ends the device once it has closed or if this step is the {@code last}. Returns
     * true if the stream has run empty.
     */
    boolean step(boolean last) {
        if (last && !source.closed()) {
            source.finish();
        } else if (!source.closed()) {
            source.tick();
        }
        if (last || source.closed()) {
            finish();
            return true;
        }
        return poll();
    }

    /** Returns true if the stream has run empty. */
    boolean poll() {
        nowNanos = System.nanoTime();
        timeline.recover();
        if (unhandled != null) {
            timeline.explain(Loss.HEAP_FULL);
            state.measurements.noteUnseenWork();
            cutter.recoverFrom(unhandled);
            unhandled = null;
        }
        int events = 0;
        while (events < MAX_EVENTS_PER_POLL && (unhandled = source.events().poll()) != null) {
            if (unhandled instanceof SubmitResult submit && submit.is(SubmitResult.MEASURED)) {
                state.measurements.add(device, source, submit);
            }
            cutter.add(unhandled);
            unhandled = null;
            events++;
        }
        if (device.isFlushWaiting()) {
            cutter.flush();
        }
        boolean empty = events < MAX_EVENTS_PER_POLL;
        if (empty) {
            timeline.advance(nowNanos);
        }
        sampler.fetch(hitches.lateAfterNs());
        device.ledger.publish();
        recorder.tick();
        if (empty) {
            device.drained(nowNanos, cutter.oldestNanos(nowNanos));
        }
        return empty;
    }

    /** Takes the frames that are in the stream, after a fault. The fault may be here, so this may throw. */
    void abandon() {
        try {
            drain();
        } finally {
            recorder.end();
        }
    }

    /** Takes the last frames, reports the totals of the whole run, and ends the device. */
    private void finish() {
        drain();
        if (source.isStopped()) {
            state.measurements.noteUnseenWork();
        }
        Tally tally = device.ledger.wholeRun.tally();
        Report run = device.ledger.reportOf(tally);
        RunTables.passes(run, aside.listWith(run, tally.oneOffs(), source.labels()))
                .forEach(log::info);
        if (tally.isSkewed()) {
            log.info(Tally.SKEWED);
        }
        if (sweeps != null) {
            RunTables.draws(device.ledger.wholeRun.draws().report()).forEach(log::info);
        }
        if (profiling) {
            RunTables.cpu(device.ledger.wholeRun.cpu()).forEach(log::info);
        }
        recorder.end();
        state.end(device, "No device is live. Of the last one: ".concat(source.status()));
    }

    private void drain() {
        sampler.end();
        boolean empty = false;
        while (!empty) {
            empty = poll();
        }
        cutter.finish(source.framesEnded());
        timeline.finish();
        if (sweeps != null) {
            sweeps.finish();
        }
    }

    @Override
    public void frame(RawFrame frame) {
        timeline.add(frame, nowNanos);
    }

    @Override
    public long sleptNs(HostTimes host) {
        return sampler.sleptNs(host);
    }

    @Override
    public void setAside(SubmitResult submit) {
        List<AsideShare> passes = AsideShare.of(submit, asideReader.read(RawFrame.of(0, submit)));
        passes.forEach(aside::add);
        recorder.setAside(passes);
    }

    @Override
    public void frameWasFull(long passesAndParts) {
        if (!saidFull) {
            source.say(FullFrame.of(passesAndParts));
            saidFull = true;
        }
    }

    @Override
    public void eventsWereLost() {
        timeline.explain(Loss.STREAM_FULL);
        state.measurements.noteUnseenWork();
    }

    @Override
    public void frame(Frame frame) {
        recorder.frame(frame);
        HostTimes host = frame.host();
        if (memoryLines != null) {
            memoryLines.noteFrame();
        }
        if (profiling) {
            List<CpuShare> shares = hitches.stacks.between(host.startNanos(), host.endNanos());
            device.ledger.addCpu(shares, host.submitNanos());
            recorder.cpuShares(frame.number(), shares);
        }
        Pause pause = hitches.stacks.pause(frame.number(), host);
        if (pause != null) {
            log.pause(pause);
            recorder.pause(pause);
        }
        if (sweeps != null) {
            sweeps.add(frame);
        }
        if (jobHint.isDueAfter(frame)) {
            device.advise(JobHint.MESSAGE);
            log.info(JobHint.MESSAGE);
        }
    }

    private void drawShares(List<DrawShare> shares, long firstSubmitNanos) {
        device.ledger.addDraws(shares, firstSubmitNanos);
        recorder.drawShares(shares);
    }

    @Override
    public void framesDropped(long frame, long count) {
        recorder.framesDropped(frame, count);
    }

    @Override
    public void hitch(SampledHitch found) {
        recorder.hitch(found.hitch(), found.samples());
    }

    @Override
    public void window(Ledger.Window window) {
        Report report = window.report();
        log.window(report, window.draws(), window.cpu());
        boolean shown = device.equals(state.devices.shown());
        if (memoryLines != null && shown) {
            memoryLines.window(report.frame(), state.devices.getAsLong() <= source.framesEnded());
        }
        management.announce(device, shown, report);
    }

    @Override
    public void worstHitch(Hitch hitch) {
        log.hitch(HitchReport.of(hitch));
    }

    @Override
    public void firstLoss(String message) {
        log.warn(message);
    }
}
