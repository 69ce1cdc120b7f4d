package io.gpupass.timing.stats;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchReport;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Report;
import io.gpupass.model.Smoothed;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.cpu.CpuSums;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.draws.DrawSums;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds one device's results. The timing thread adds frames, and publishes their sums at each poll. Any thread may read
 * without a lock, including the render thread.
 *
 * <p>The sums of passes are built aside and never changed, so a call that finds the heap full has had no effect.
 */
public final class Ledger {
    /** A poll that brings more frames than this publishes in between, so that few frames are held. */
    private static final int MAX_UNPUBLISHED = 64;

    /** A finished window. A profile that is off has no frames. */
    public record Window(Report report, DrawReport draws, CpuReport cpu) {}

    /** The frame is null if it was dropped. */
    private record Unpublished(long number, @Nullable Frame frame, long nanos, LongFunction<@Nullable Frame> since) {}

    /** The passes, draws and render thread of what was submitted at an instant or later, or else of all that it gets. */
    public final class Period {
        private final @Nullable Long sinceNanos;
        private final DrawSums draws = new DrawSums();
        private final CpuSums cpu = new CpuSums();
        private volatile Tally tally = new Tally(names);

        private Period(@Nullable Long sinceNanos, long lastFrame) {
            this.sinceNanos = sinceNanos;
            tally.lastFrame = lastFrame;
        }

        /** The caller must not add to it. */
        public Tally tally() {
            return tally;
        }

        public Report report() {
            Tally now = tally;
            return now.report(
                    names, sinceNanos == null ? wholeRun.tally : now, device, api, deviceNumber, now.lastFrame);
        }

        public DrawProfile draws() {
            return new DrawProfile(report(), true, draws.shares(), Ledger.this::nameOf, Ledger.this::node);
        }

        public CpuReport cpu() {
            return new CpuProfile(report(), cpu.shares()).report();
        }

        private boolean includes(long submitNanos) {
            return sinceNanos == null || submitNanos - sinceNanos >= 0;
        }

        private Tally withUnpublished() {
            Tally sum = tally.copy();
            for (Unpublished one : unpublished) {
                sum.lastFrame = Math.max(sum.lastFrame, one.number);
                Frame frame = sinceNanos == null || includes(one.nanos) ? one.frame : one.since.apply(sinceNanos);
                if (frame != null) {
                    sum.add(frame, includes(one.nanos) ? names : cover(frame));
                } else if (includes(one.nanos)) {
                    sum.addDroppedFrames(1);
                }
            }
            return sum;
        }
    }

    /** It holds the totals as if {@link #reset} had never been called. */
    public final Period wholeRun;

    public final History history = new History(() -> this.names);

    private final String device;
    private final String api;
    private final int deviceNumber;
    private final @Nullable DrawSource drawSource;
    private final List<Unpublished> unpublished = new ArrayList<>();

    /** A name is here before any frame that uses it, so a reader takes the sums first and the names second. */
    private volatile NameGroups names;

    private volatile Period window;
    private volatile Period totals;
    private volatile Window lastWindow;
    private volatile HitchReport lastHitch = HitchReport.EMPTY;

    /** A sweep can be longer than a window. A window in which none ends uses the shares of the one before. */
    private List<DrawShare> lastShares = List.of();

    private boolean hasCpu;

    /** Without a source no draws are sampled, and a profile shows only the passes. */
    public Ledger(String device, String api, int deviceNumber, NameDirectory directory, @Nullable DrawSource draws) {
        this.device = device;
        this.api = api;
        this.deviceNumber = deviceNumber;
        drawSource = draws;
        names = new NameGroups(directory);
        wholeRun = new Period(null, 0);
        window = new Period(null, 0);
        totals = wholeRun;
        lastWindow = new Window(Report.empty(device, api, deviceNumber), DrawReport.EMPTY, CpuReport.EMPTY);
    }

    /** Returns true if a frame has ever been read back. */
    public boolean hasFrames() {
        return wholeRun.tally.frames() > 0;
    }

    /** Returns true if no frame has been read back or dropped. */
    public boolean isBlank() {
        return wholeRun.tally.lastFrame == 0;
    }

    public Window lastWindow() {
        return lastWindow;
    }

    public Report currentReport() {
        return window.report();
    }

    public Period totals() {
        return totals;
    }

    /** Empties the totals at once. From now on they hold only what was submitted at this instant or later. */
    public void reset(long nanos) {
        totals = new Period(nanos, wholeRun.tally.lastFrame);
    }

    public HitchReport lastHitch() {
        return lastHitch;
    }

    public Smoothed smoothed() {
        return history.smoothed(wholeRun.tally);
    }

    /** Reports other sums of this device, such as those of a measurement. */
    public Report reportOf(Tally tally) {
        return tally.report(device, api, deviceNumber, wholeRun.tally.lastFrame);
    }

    /** Returns the text of a name that a frame has used. */
    public String nameOf(int label) {
        return names.info(label).text();
    }

    private DrawNode node(int id) {
        return drawSource == null ? DrawNode.ROOT : drawSource.node(id);
    }

    // Only the timing thread calls the methods below.

    /**
     * Adds the next frame.
     *
     * @param submittedSince gives the part of the frame that was submitted at an instant or later, or null if there is
     *     none; it is asked only if the last reset came after the frame's first submit
     */
    public void add(Frame frame, long firstSubmitNanos, LongFunction<@Nullable Frame> submittedSince) {
        cover(frame);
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

    private NameGroups cover(Frame frame) {
        NameGroups covering = names.covering(frame);
        names = covering;
        return covering;
    }

    /** Adds the shares of one sweep. */
    public void addDraws(List<DrawShare> shares, long firstSubmitNanos) {
        periodsOf(firstSubmitNanos).forEach(period -> period.draws.addAll(shares));
    }

    /** Adds the render thread's samples of one frame. */
    public void addCpu(List<CpuShare> shares, long submitNanos) {
        hasCpu = true;
        periodsOf(submitNanos).forEach(period -> shares.forEach(period.cpu::add));
    }

    private List<Period> periodsOf(long submitNanos) {
        Period since = totals;
        return since != wholeRun && since.includes(submitNanos)
                ? List.of(wholeRun, window, since)
                : List.of(wholeRun, window);
    }

    public void addHitch(Hitch hitch) {
        lastHitch = HitchReport.of(hitch);
    }

    /** Shows readers the frames that have been added, and the names that have changed. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the timing thread writes.
    public void publish() {
        names = names.refreshed();
        if (unpublished.isEmpty()) {
            return;
        }
        Period since = totals;
        Tally ofRun = wholeRun.withUnpublished();
        Tally ofWindow = window.withUnpublished();
        Tally ofTotals = since == wholeRun ? ofRun : since.withUnpublished();
        unpublished.forEach(one -> history.add(one.frame));
        wholeRun.tally = ofRun;
        window.tally = ofWindow;
        since.tally = ofTotals;
        unpublished.clear();
    }

    /** Publishes, and starts the next window. Returns this one, or null if no frame was read back in it. */
    public @Nullable Window closeWindow(long frame) {
        publish();
        Period next = new Period(null, window.tally.lastFrame);
        Window closed = null;
        if (window.tally.frames() > 0) {
            Report report = window.tally.report(names, wholeRun.tally, device, api, deviceNumber, frame);
            lastShares = window.draws.isEmpty() ? lastShares : window.draws.shares();
            closed = new Window(
                    report,
                    drawSource == null
                            ? DrawReport.EMPTY
                            : new DrawProfile(report, false, lastShares, this::nameOf, this::node).report(),
                    hasCpu ? new CpuProfile(report, window.cpu.shares()).report() : CpuReport.EMPTY);
            lastWindow = closed;
        }
        window = next;
        return closed;
    }
}
