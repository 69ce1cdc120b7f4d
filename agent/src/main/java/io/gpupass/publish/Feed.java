package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchReport;
import io.gpupass.model.RawFrame;
import io.gpupass.model.Report;
import io.gpupass.options.Options;
import io.gpupass.publish.jmx.Management;
import io.gpupass.publish.log.Lines;
import io.gpupass.publish.log.Log;
import io.gpupass.publish.log.RunTable;
import io.gpupass.timing.Timeline;

/** Drains one device's ring into its timeline, and hands what comes out to the log, JMX and the listener. */
final class Feed implements Timeline.Output {
    /** A device that never lets its ring run empty must not starve the others. */
    private static final int MAX_FRAMES_PER_POLL = 1_024;

    private final PublishedDevice device;
    private final FrameSource source;
    private final boolean detail;
    private final Log log;
    private final Management management;
    private final Timeline timeline;
    private final RawFrame raw = new RawFrame();
    private final TimingListener listener;
    private long lost;

    Feed(
            PublishedDevice device,
            FrameSource source,
            Options options,
            Log log,
            Management management,
            TimingListener listener) {
        this.device = device;
        this.source = source;
        this.log = log;
        this.management = management;
        this.listener = listener;
        detail = options.detail();
        timeline = new Timeline(
                source.device(),
                source.labels(),
                device.ledger,
                options.interval().frames(),
                options.interval().timeNs(),
                management,
                this);
        listener.deviceStarted(device.number, source);
    }

    /** True when the ring has run empty. */
    boolean poll() {
        long nowNanos = System.nanoTime();
        timeline.advance(nowNanos);
        int frames = 0;
        while (frames < MAX_FRAMES_PER_POLL && source.frames().poll(raw)) {
            timeline.add(raw, nowNanos);
            frames++;
        }
        long newlyLost = source.frames().lost() - lost;
        if (newlyLost > 0) {
            lost += newlyLost;
            timeline.addLost(newlyLost);
        }
        return frames < MAX_FRAMES_PER_POLL;
    }

    /** Takes the last frames, and logs the table of the whole run. */
    void finish() {
        boolean empty = false;
        while (!empty) {
            empty = poll();
        }
        timeline.finish();
        RunTable.rows(device.ledger.wholeRun()).forEach(log::info);
        listener.deviceEnded(device.number);
    }

    @Override
    public void frame(Frame frame) {
        listener.frame(device.number, frame);
    }

    @Override
    public void framesDropped(long frame, long count) {
        listener.framesDropped(device.number, frame, count);
    }

    @Override
    public void hitch(Hitch hitch) {
        listener.hitch(device.number, hitch);
    }

    @Override
    public void window(Report report) {
        Lines.window(report, detail).forEach(log::line);
        management.announce(device, report);
    }

    @Override
    public void worstHitch(Hitch hitch) {
        log.line(Lines.hitch(HitchReport.of(hitch), device.number));
    }

    @Override
    public void firstLoss(String message) {
        log.warn(Lines.end(new StringBuilder(message), device.number));
    }
}
