package io.gpupass.timing.stats;

import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchReport;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import io.gpupass.model.Report;
import io.gpupass.model.Smoothed;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of one device. The timing thread writes and any thread reads; no foreign code runs under the lock. */
public final class Ledger {
    private final String device;
    private final int deviceNumber;
    private final NameGroups groups;
    private final Tally wholeRun;
    private final Tally window;
    private final History history = new History();
    private Tally totals;
    private long totalsFrame;
    private long windowFrame;
    private @Nullable Frame latest;
    private double smoothedSpanNs = -1;
    private volatile Report report;
    private volatile HitchReport lastHitch = HitchReport.EMPTY;
    private volatile boolean hasFrames;

    public Ledger(String device, int deviceNumber, NameDirectory labels) {
        this.device = device;
        this.deviceNumber = deviceNumber;
        groups = new NameGroups(labels);
        wholeRun = new Tally(groups);
        window = new Tally(groups);
        totals = wholeRun;
        report = Report.empty(device, deviceNumber);
    }

    /** Whether a frame has ever been read back. */
    public boolean hasFrames() {
        return hasFrames;
    }

    /** Whether no frame has been read back or dropped. */
    public synchronized boolean isBlank() {
        return !hasFrames && wholeRun.droppedFrames() == 0;
    }

    /** The last finished window. */
    public Report report() {
        return report;
    }

    public HitchReport lastHitch() {
        return lastHitch;
    }

    public synchronized Report currentReport() {
        return window.report(device, deviceNumber, windowFrame);
    }

    public synchronized Report totals() {
        return totals.report(device, deviceNumber, totalsFrame);
    }

    /** The totals as if {@link #reset} had never been called. */
    public synchronized Report wholeRun() {
        return wholeRun.report(device, deviceNumber, totalsFrame);
    }

    public synchronized void reset() {
        totals = new Tally(groups);
    }

    public synchronized FrameReport lastFrame() {
        groups.refresh();
        return history.last(groups);
    }

    public synchronized List<FrameReport> framesSince(long frame) {
        groups.refresh();
        return history.since(frame, groups);
    }

    public synchronized Smoothed smoothed() {
        if (latest == null) {
            return Smoothed.EMPTY;
        }
        groups.refresh();
        List<Smoothed.Label> labels = new ArrayList<>();
        BitSet listed = new BitSet();
        for (Pass pass : latest.passes()) {
            int group = groups.group(pass.label());
            if (!listed.get(group)) {
                listed.set(group);
                double smoothedNs = window.smoothedNs(group);
                labels.add(new Smoothed.Label(
                        groups.info(group).text(),
                        Report.ms(smoothedNs < 0 ? (double) pass.durationNs() : smoothedNs)));
            }
        }
        return new Smoothed(latest.number(), Report.ms(smoothedSpanNs), List.copyOf(labels));
    }

    public void addHitch(Hitch hitch) {
        lastHitch = HitchReport.of(hitch);
    }

    public synchronized void refreshLabels() {
        groups.refresh();
    }

    /** Totals take frames as they arrive; windows take them in order. */
    public synchronized void addToTotals(long number, @Nullable Frame frame, long droppedFrames) {
        totalsFrame = Math.max(totalsFrame, number);
        add(wholeRun, frame, droppedFrames);
        if (!totals.equals(wholeRun)) {
            add(totals, frame, droppedFrames);
        }
        hasFrames = wholeRun.frames() > 0;
    }

    public synchronized void addToWindow(long number, @Nullable Frame frame, long droppedFrames) {
        windowFrame = Math.max(windowFrame, number);
        add(window, frame, droppedFrames);
        if (frame != null && history.add(frame)) {
            latest = frame;
            smoothedSpanNs = NameTally.smooth(smoothedSpanNs, frame.spanNs());
        }
    }

    private static void add(Tally tally, @Nullable Frame frame, long droppedFrames) {
        tally.addDroppedFrames(droppedFrames);
        if (frame != null) {
            tally.add(frame);
        }
    }

    /** Starts the next window. Null when no frame was read back in this one. */
    public synchronized @Nullable Report closeWindow(long frame) {
        Report closed = window.frames() == 0 ? null : window.report(device, deviceNumber, frame);
        window.clear();
        if (closed != null) {
            report = closed;
        }
        return closed;
    }
}
