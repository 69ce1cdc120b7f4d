package io.gpupass.timing;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.RawFrame;
import io.gpupass.model.Report;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.Reorder.Arrival;
import io.gpupass.timing.hitch.HitchDetector;
import io.gpupass.timing.hitch.Pauses;
import io.gpupass.timing.hitch.StackSamples;
import io.gpupass.timing.stats.Ledger;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks one device's frames, puts them in order, adds them to windows and looks for hitches, on the timing thread. */
public final class Timeline {
    /** Receives each result as it arises. The ledger has the same results for those who ask later. */
    public interface Output {
        void frame(Frame frame);

        void framesDropped(long frame, long count);

        void hitch(Hitch hitch);

        /** A window in which a frame was read back has ended. */
        void window(Report report);

        /** The worst hitch of the window that has just ended, or that the device's end cut short. */
        void worstHitch(Hitch hitch);

        /** The cause of a kind of loss, the first time that it happens. */
        void firstLoss(String message);
    }

    private final DeviceInfo device;
    private final Ledger ledger;
    private final int windowFrames;
    private final long windowNs;
    private final Output output;
    private final FrameReader reader;
    private final HitchDetector hitches;
    private final Reorder reorder = new Reorder(this::inOrder);
    private final Set<Loss> explained = EnumSet.noneOf(Loss.class);
    private @Nullable Hitch worst;
    private long highestArrived;
    private long highestInOrder;
    private long windowEndFrame;
    private long windowEndNanos;

    /** This is true only while a frame is being added. If it stays true, the heap was full and the frame is lost. */
    private boolean owed;

    /** A window is {@code windowFrames} long or, when that is zero, {@code windowNs}. */
    public Timeline(
            DeviceInfo device,
            NameDirectory names,
            Ledger ledger,
            int windowFrames,
            long windowNs,
            Pauses pauses,
            Output output) {
        this.ledger = ledger;
        this.windowFrames = windowFrames;
        this.windowNs = windowNs;
        this.output = output;
        reader = new FrameReader(device, this::explain);
        this.device = device;
        hitches = new HitchDetector(names, pauses);
        windowEndFrame = windowFrames > 0 ? windowFrames : Long.MAX_VALUE;
    }

    /** Adds a frame. Its submits are needed in case a reset cuts through it. */
    public void add(RawFrame raw, List<SubmitResult> submits, long nowNanos) {
        if (highestArrived == 0) {
            windowEndNanos = nowNanos + windowNs;
        }
        highestArrived = Math.max(highestArrived, raw.number);
        owed = raw.fate != RawFrame.Fate.SKIPPED;
        Frame frame = raw.fate == RawFrame.Fate.READ ? reader.read(raw) : null;
        boolean dropped = frame == null && raw.fate != RawFrame.Fate.SKIPPED;
        if (dropped) {
            output.framesDropped(raw.number, 1);
        }
        Arrival arrival = new Arrival(raw.number, frame, dropped, submits, nowNanos);
        owed = false;
        reorder.add(arrival);
    }

    /** Call before each batch of frames, and now and then without one. */
    public void advance(long nowNanos) {
        countOwedFrame();
        reorder.advance(nowNanos);
        if (windowFrames == 0 && highestArrived > 0 && nowNanos - windowEndNanos >= 0) {
            closeWindow(highestInOrder);
            windowEndNanos += ((nowNanos - windowEndNanos) / windowNs + 1) * windowNs;
        }
    }

    /** Call this when no more frames will come. */
    public void finish() {
        reorder.flush();
        ledger.publish();
        sayWorstHitch();
    }

    /** Takes the render thread's stacks from frames that run late, for the hitches that they may turn out to be. */
    public StackSamples stacks() {
        return hitches.stacks();
    }

    /** How long a frame may take before its stack is worth sampling. */
    public long lateAfterNs() {
        return hitches.lateAfterNs();
    }

    private void countOwedFrame() {
        if (owed) {
            explain(Loss.HEAP_FULL);
            ledger.addDropped(highestArrived, 1, System.nanoTime());
            owed = false;
            output.framesDropped(highestArrived, 1);
        }
    }

    private void inOrder(Arrival arrival) {
        long number = arrival.number();
        owed = arrival.frame() != null || arrival.dropped();
        if (number > windowEndFrame) {
            // The window's last frame is late.
            closeWindow(windowEndFrame);
            windowEndFrame = (number + windowFrames - 1) / windowFrames * windowFrames;
        }
        highestInOrder = Math.max(highestInOrder, number);
        Frame frame = arrival.frame();
        List<SubmitResult> submits = arrival.submits();
        if (frame != null) {
            ledger.add(frame, frame.host().submitNanos(), nanos -> partSince(nanos, frame, submits));
        } else if (arrival.dropped()) {
            long lastNanos =
                    submits.isEmpty() ? arrival.arrivalNanos() : submits.get(submits.size() - 1).raw.submitNanos;
            ledger.addDropped(number, 1, lastNanos);
        }
        owed = false;
        if (frame != null) {
            output.frame(frame);
            Hitch hitch = hitches.judge(frame);
            if (hitch != null) {
                ledger.addHitch(hitch);
                output.hitch(hitch);
                worst = worst == null || hitch.frameNs() > worst.frameNs() ? hitch : worst;
            }
        }
        if (number == windowEndFrame) {
            closeWindow(number);
            windowEndFrame += windowFrames;
        }
    }

    /** Returns the frame with only the passes that were submitted since this instant, or null if none was timed. */
    private @Nullable Frame partSince(long nanos, Frame whole, List<SubmitResult> submits) {
        RawFrame later = new RawFrame();
        later.submitNanos = nanos;
        later.harvestNanos = nanos;
        for (SubmitResult submit : submits) {
            if (submit.raw.submitNanos - nanos >= 0) {
                later.append(submit.raw, Integer.MAX_VALUE);
            }
        }
        // The whole frame has been read too, and that reading has explained any loss.
        Frame part = new FrameReader(device, loss -> {}).read(later);
        return part == null
                ? null
                : new Frame(
                        whole.number(),
                        part.spanNs(),
                        part.idleNs(),
                        part.droppedPasses(),
                        part.passes(),
                        part.origins(),
                        whole.host(),
                        part.calls());
    }

    private void closeWindow(long frame) {
        Report report = ledger.closeWindow(frame);
        if (report != null) {
            output.window(report);
        }
        sayWorstHitch();
    }

    private void sayWorstHitch() {
        if (worst != null) {
            output.worstHitch(worst);
            worst = null;
        }
    }

    /** Logs the cause of a kind of loss, the first time that it happens. */
    public void explain(Loss loss) {
        if (explained.add(loss)) {
            output.firstLoss(loss.message());
        }
    }
}
