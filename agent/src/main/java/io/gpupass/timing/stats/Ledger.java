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
            @Nullable Long resetNanos) {}

    /** The frame is null if it was dropped. */
    private record Unpublished(long number, @Nullable Frame frame, long nanos, LongFunction<@Nullable Frame> since) {}

    private final String device;
    private final String api;
    private final int deviceNumber;
    private final List<Unpublished> unpublished = new ArrayList<>();

    /** A name is here before any frame that uses it, so a reader takes the snapshot first and the names second. */
    private volatile NameGroups names;

    private final History history = new History(() -> this.names);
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
        snapshot = new Snapshot(0, empty, empty, empty, null);
        report = Report.empty(device, api, deviceNumber);
    }

    /** Returns true if a frame has ever been read back. */
    public boolean hasFrames() {
        return snapshot.wholeRun.frames() > 0;
    }

    /** Returns true if no frame has been read back or dropped. */
    public boolean isBlank() {
        return snapshot.lastFrame == 0;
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
        return reportOf(now.window, now.wholeRun, now.lastFrame);
    }

    public Report totals() {
        Snapshot now = snapshot;
        Tally totals = totalsSince(resetNanos, now);
        return reportOf(totals, totals, now.lastFrame);
    }

    /** Returns the totals as if {@link #reset} had never been called. */
    public Report wholeRun() {
        Snapshot now = snapshot;
        return reportOf(now.wholeRun, now.wholeRun, now.lastFrame);
    }

    /** Returns the sums behind {@link #wholeRun}, to which the caller must not add. */
    public Tally wholeRunTally() {
        return snapshot.wholeRun;
    }

    /** Reports other sums of this device, such as those of a measurement. */
    public Report reportOf(Tally tally) {
        return tally.report(device, api, deviceNumber, snapshot.lastFrame);
    }

    private Report reportOf(Tally tally, Tally smoothing, long lastFrame) {
        return tally.report(names, smoothing, device, api, deviceNumber, lastFrame);
    }

    private Tally totalsSince(@Nullable Long reset, Snapshot known) {
        return Objects.equals(reset, known.resetNanos) ? known.totals : new Tally(names);
    }

    /** Empties the totals at once. From now on they hold only what was submitted at this instant or later. */
    public void reset(long nanos) {
        resetNanos = nanos;
    }

    public FrameReport lastFrame() {
        return history.last();
    }

    public List<FrameReport> framesSince(long frame) {
        return history.since(frame);
    }

    public Smoothed smoothed() {
        return history.smoothed(snapshot.wholeRun);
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
        names = names.covering(frame);
        add(new Unpublished(frame.number(), frame, firstSubmitNanos, submittedSince));
    }

    public void addDropped(long number, long lastSubmitNanos) {
        add(new Unpublished(number, null, lastSubmitNanos, nanos -> null));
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
        Long reset = resetNanos;
        long lastFrame = snapshot.lastFrame;
        Tally wholeRun = snapshot.wholeRun.copy();
        Tally window = snapshot.window.copy();
        Tally totals = reset == null ? wholeRun : totalsSince(reset, snapshot).copy();
        for (Unpublished one : unpublished) {
            lastFrame = Math.max(lastFrame, one.number);
            history.add(one.frame);
            wholeRun.add(one.frame, names);
            window.add(one.frame, names);
            if (reset != null && one.nanos - reset >= 0) {
                totals.add(one.frame, names);
            } else if (reset != null) {
                addPart(one.since.apply(reset), totals);
            }
        }
        snapshot = new Snapshot(lastFrame, wholeRun, window, totals, reset);
        unpublished.clear();
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the timing thread writes.
    private void addPart(@Nullable Frame part, Tally totals) {
        if (part != null) {
            names = names.covering(part);
            totals.add(part, names);
        }
    }

    /** Publishes, and starts the next window. Returns the report of this one, or null if no frame was read back in it. */
    public @Nullable Report closeWindow(long frame) {
        publish();
        Snapshot now = snapshot;
        Report closed = now.window.frames() == 0 ? null : reportOf(now.window, now.wholeRun, frame);
        snapshot = new Snapshot(now.lastFrame, now.wholeRun, new Tally(names), now.totals, now.resetNanos);
        report = closed == null ? report : closed;
        return closed;
    }
}
