package io.gpupass.timing.stats;

import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchReport;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Report;
import io.gpupass.model.Smoothed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds one device's results. The timing thread adds frames, and publishes a snapshot at each poll. Any thread may read
 * the last snapshot without a lock, including the render thread.
 *
 * <p>A snapshot is built aside and never changed, so a call that finds the heap full has had no effect.
 */
public final class Ledger {
    /** A poll that brings more frames than this publishes in between, so that few frames are held. */
    private static final int MAX_UNPUBLISHED = 64;

    /** The {@code totals} count from {@code resetNanos}. Before the first reset they are the whole run. */
    private record Snapshot(
            long lastFrame,
            Tally wholeRun,
            Tally window,
            Tally totals,
            @Nullable Long resetNanos,
            History history) {}

    /** A frame or some dropped frames, and how much of that was submitted since {@code resetNanos}. */
    private record Unpublished(
            long number,
            Tally.Addend whole,
            Tally.Addend sinceReset,
            @Nullable Long resetNanos) {}

    private final String device;
    private final String api;
    private final int deviceNumber;
    private final List<Unpublished> unpublished = new ArrayList<>();

    /** A name is here before any frame that uses it, so a reader takes the snapshot first and the names second. */
    private volatile NameGroups names;

    private volatile Snapshot snapshot;
    private volatile Report report;
    private volatile HitchReport lastHitch = HitchReport.EMPTY;
    private volatile @Nullable Long resetNanos;

    public Ledger(String device, String api, int deviceNumber, NameDirectory directory) {
        this.device = device;
        this.api = api;
        this.deviceNumber = deviceNumber;
        names = new NameGroups(directory);
        Tally empty = new Tally(names);
        snapshot = new Snapshot(0, empty, empty, empty, null, History.EMPTY);
        report = Report.empty(device, api, deviceNumber);
    }

    /** Returns true if a frame has ever been read back. */
    public boolean hasFrames() {
        return snapshot.wholeRun.frames() > 0;
    }

    /** Returns true if no frame has been read back or dropped. */
    public boolean isBlank() {
        return snapshot.wholeRun.isBlank();
    }

    /** Returns the last finished window. */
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
        Snapshot now = snapshot;
        return now.window.report(names, now.wholeRun, device, api, deviceNumber, now.lastFrame);
    }

    public Report totals() {
        Snapshot now = snapshot;
        return reportOf(totalsSince(resetNanos, now), now.lastFrame);
    }

    private Tally totalsSince(@Nullable Long reset, Snapshot known) {
        return Objects.equals(reset, known.resetNanos) ? known.totals : new Tally(names);
    }

    /** Returns the totals as if {@link #reset} had never been called. */
    public Report wholeRun() {
        Snapshot now = snapshot;
        return reportOf(now.wholeRun, now.lastFrame);
    }

    /** Returns the sums behind {@link #wholeRun}, to which the caller must not add. */
    public Tally wholeRunTally() {
        return snapshot.wholeRun;
    }

    private Report reportOf(Tally tally, long lastFrame) {
        return tally.report(names, tally, device, api, deviceNumber, lastFrame);
    }

    /** Reports other sums of this device, such as those of a measurement. */
    public Report reportOf(Tally tally) {
        return tally.report(device, api, deviceNumber, snapshot.lastFrame);
    }

    /** Empties the totals at once. From now on they hold only what was submitted at this instant or later. */
    public void reset(long nanos) {
        resetNanos = nanos;
    }

    public FrameReport lastFrame() {
        return snapshot.history.last(names);
    }

    public List<FrameReport> framesSince(long frame) {
        return snapshot.history.since(frame, names);
    }

    public Smoothed smoothed() {
        Snapshot now = snapshot;
        return now.history.smoothed(now.wholeRun, names);
    }

    // Only the timing thread calls the methods below.

    public void addHitch(Hitch hitch) {
        lastHitch = HitchReport.of(hitch);
    }

    /**
     * Adds the next frame.
     *
     * @param submittedSince gives the part of the frame that was submitted at an instant or later, or null if there is
     *     none; it is asked only if the last reset came after the frame's first submit
     */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the timing thread writes.
    public void add(Frame frame, long firstSubmitNanos, LongFunction<@Nullable Frame> submittedSince) {
        Long reset = resetNanos;
        Frame later = reset == null || firstSubmitNanos - reset >= 0 ? frame : submittedSince.apply(reset);
        names = names.covering(frame);
        if (later != null) {
            names = names.covering(later);
        }
        add(new Unpublished(frame.number(), new Tally.Addend(frame, 0), new Tally.Addend(later, 0), reset));
    }

    /** Counts dropped frames. {@code number} is that of the last one, or 0 if it is not known. */
    public void addDropped(long number, long count, long lastSubmitNanos) {
        Long reset = resetNanos;
        long later = reset == null || lastSubmitNanos - reset >= 0 ? count : 0;
        add(new Unpublished(number, new Tally.Addend(null, count), new Tally.Addend(null, later), reset));
    }

    private void add(Unpublished more) {
        if (unpublished.size() == MAX_UNPUBLISHED) {
            publish();
        }
        unpublished.add(more);
    }

    /** Shows readers the frames that have been added, and the names that have changed. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the timing thread writes.
    public void publish() {
        names = names.refreshed();
        if (unpublished.isEmpty()) {
            return;
        }
        Snapshot before = snapshot;
        Long reset = resetNanos;
        long lastFrame = before.lastFrame;
        List<Tally.Addend> all = new ArrayList<>();
        List<Tally.Addend> sinceReset = new ArrayList<>();
        for (Unpublished one : unpublished) {
            lastFrame = Math.max(lastFrame, one.number);
            all.add(one.whole);
            // A frame that was added before the latest reset was also submitted before it.
            if (Objects.equals(one.resetNanos, reset)) {
                sinceReset.add(one.sinceReset);
            }
        }
        Tally wholeRun = before.wholeRun.plus(all, names);
        Tally totals = reset == null ? wholeRun : totalsSince(reset, before).plus(sinceReset, names);
        Tally window = before.window.plus(all, names);
        snapshot = new Snapshot(lastFrame, wholeRun, window, totals, reset, before.history.plus(all));
        unpublished.clear();
    }

    /** Publishes, and starts the next window. Returns the report of this one, or null if no frame was read back in it. */
    public @Nullable Report closeWindow(long frame) {
        publish();
        Snapshot now = snapshot;
        Report closed = now.window.report(names, now.wholeRun, device, api, deviceNumber, frame);
        snapshot = new Snapshot(now.lastFrame, now.wholeRun, new Tally(names), now.totals, now.resetNanos, now.history);
        if (closed.frames() == 0) {
            return null;
        }
        report = closed;
        return closed;
    }
}
