package io.gpupass.timing.stats;

import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchReport;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import io.gpupass.model.Report;
import io.gpupass.model.Smoothed;
import io.gpupass.timing.ticks.ResetShares;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Holds one device's results. The timing thread adds frames, and any thread may read, including the render thread.
 *
 * <p>There is no lock. Each field holds an immutable value that the timing thread replaces with every frame, so a
 * reader sees the latest frame and holds up nobody. Only the timing thread asks the directory for names. It publishes
 * them before the frame that uses them, so a reader must read {@link #names} after the frames.
 */
public final class Ledger {
    private record Latest(Frame frame, double smoothedSpanNs) {}

    private record SinceReset(long nanos, Sums sums) {}

    private final String device;
    private final String api;
    private final int deviceNumber;
    private final NameGroups currentNames;
    private final History history = new History();

    /** Holds null until the first {@link #reset}, because until then the totals are those of the whole run. */
    private final AtomicReference<@Nullable SinceReset> sinceReset = new AtomicReference<>();

    private volatile NameGroups names;
    private volatile Sums wholeRun;
    private volatile Sums window;
    private volatile @Nullable Latest latest;
    private volatile Report report;
    private volatile HitchReport lastHitch = HitchReport.EMPTY;
    private volatile boolean hasFrames;
    private volatile boolean hasDrops;

    public Ledger(String device, String api, int deviceNumber, NameDirectory directory) {
        this.device = device;
        this.api = api;
        this.deviceNumber = deviceNumber;
        currentNames = new NameGroups(directory);
        names = currentNames.snapshot();
        wholeRun = new Sums(new Tally(names), 0);
        window = wholeRun;
        report = Report.empty(device, api, deviceNumber);
    }

    /** Returns true if a frame has ever been read back. */
    public boolean hasFrames() {
        return hasFrames;
    }

    /** Returns true if no frame has been read back or dropped. */
    public boolean isBlank() {
        return !hasFrames && !hasDrops;
    }

    /** The last finished window. */
    public Report report() {
        return report;
    }

    /** Returns the text of a name that a frame has used. */
    public String nameOf(int label) {
        return names.info(label).text();
    }

    public HitchReport lastHitch() {
        return lastHitch;
    }

    public Report currentReport() {
        return reportOf(window);
    }

    public Report totals() {
        SinceReset since = sinceReset.get();
        return reportOf(since != null ? since.sums : wholeRun);
    }

    /** The totals as if {@link #reset} had never been called. */
    public Report wholeRun() {
        return reportOf(wholeRun);
    }

    /** The sums behind {@link #wholeRun}, which belong to the caller. */
    public Tally wholeRunTally() {
        return wholeRun.toTally(names);
    }

    private Report reportOf(Sums sums) {
        return sums.toTally(names).report(device, api, deviceNumber, sums.lastFrame());
    }

    /** Reports other sums of this device, such as those of a measurement. */
    public Report reportOf(Tally tally) {
        return tally.report(device, api, deviceNumber, wholeRun.lastFrame());
    }

    /** From now on the totals hold only what was submitted at this instant or later. */
    public void reset(long nanos) {
        sinceReset.set(new SinceReset(nanos, new Sums(new Tally(names), wholeRun.lastFrame())));
    }

    public FrameReport lastFrame() {
        return history.last(() -> names);
    }

    public List<FrameReport> framesSince(long frame) {
        return history.since(frame, () -> names);
    }

    public Smoothed smoothed() {
        Latest last = latest;
        if (last == null) {
            return Smoothed.EMPTY;
        }
        Sums sums = window;
        NameGroups groups = names;
        Tally tally = sums.toTally(groups);
        List<Smoothed.Entry> entries = new ArrayList<>();
        BitSet listed = new BitSet();
        for (Pass pass : last.frame.passes()) {
            int group = groups.group(pass.label());
            if (!listed.get(group)) {
                listed.set(group);
                double smoothedNs = tally.smoothedNs(group);
                entries.add(new Smoothed.Entry(
                        groups.info(group).text(),
                        Report.ms(smoothedNs < 0 ? (double) pass.durationNs() : smoothedNs)));
            }
        }
        return new Smoothed(last.frame.number(), Report.ms(last.smoothedSpanNs), List.copyOf(entries));
    }

    // Only the timing thread calls the methods below.

    public void addHitch(Hitch hitch) {
        lastHitch = HitchReport.of(hitch);
    }

    /** Takes over the names that have changed, and shows them to readers. */
    public void refreshNames() {
        currentNames.refresh();
        names = currentNames.snapshot();
    }

    /**
     * Call this first for every frame, as it arrives; a dropped frame is null. {@link #addToWindow} takes the frames
     * later, in order. Of a frame that began before the last reset, the totals get only what {@code shares} has from
     * after it.
     */
    public void addSubmitted(long number, @Nullable Frame frame, long submitNanos, ResetShares shares) {
        cover(frame);
        SinceReset since = sinceReset.get();
        long dropped = frame == null ? 1 : 0;
        if (since == null || submitNanos - since.nanos >= 0) {
            add(number, frame, dropped, since, frame, dropped);
        } else {
            boolean counts = shares.hasSince(number, since.nanos);
            Frame later = counts && frame != null ? shares.since(frame, since.nanos) : null;
            cover(later);
            add(number, frame, dropped, since, later, counts && later == null ? 1 : 0);
        }
    }

    private void cover(@Nullable Frame frame) {
        if (frame != null) {
            currentNames.cover(frame);
            refreshNames();
        }
    }

    /** Does what {@link #addSubmitted} does, for frames whose time of submission is not known. */
    public void addToTotals(long number, @Nullable Frame frame, long droppedFrames) {
        cover(frame);
        add(number, frame, droppedFrames, sinceReset.get(), frame, droppedFrames);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the timing thread writes.
    private void add(
            long number,
            @Nullable Frame frame,
            long droppedFrames,
            @Nullable SinceReset since,
            @Nullable Frame later,
            long droppedLater) {
        Sums run = wholeRun.plus(number, frame, droppedFrames, names);
        if (since != null) {
            // If this fails, a reset has just come, and so it came after this frame was submitted.
            sinceReset.compareAndSet(
                    since, new SinceReset(since.nanos, since.sums.plus(number, later, droppedLater, names)));
        }
        wholeRun = run;
        hasFrames |= frame != null;
        hasDrops |= droppedFrames > 0;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the timing thread writes.
    public void addToWindow(long number, @Nullable Frame frame, long droppedFrames) {
        window = window.plus(number, frame, droppedFrames, names);
        if (frame != null && history.add(frame)) {
            Latest before = latest;
            latest = new Latest(frame, NameTally.smooth(before == null ? -1 : before.smoothedSpanNs, frame.spanNs()));
        }
    }

    /** Starts the next window. Returns the report of this one, or null if no frame was read back in it. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the timing thread writes.
    public @Nullable Report closeWindow(long frame) {
        refreshNames();
        Tally tally = window.toTally(names);
        Report closed = tally.frames() == 0 ? null : tally.report(device, api, deviceNumber, frame);
        tally.clear();
        window = new Sums(tally, window.lastFrame());
        if (closed != null) {
            report = closed;
        }
        return closed;
    }
}
