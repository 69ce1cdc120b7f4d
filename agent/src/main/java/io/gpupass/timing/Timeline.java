package io.gpupass.timing;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HostTimes;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.hitch.HitchDetector;
import io.gpupass.timing.hitch.SampledHitch;
import io.gpupass.timing.stats.Ledger;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts one device's frames in order, checks them, adds them to windows and looks for hitches, on the timing thread. */
public final class Timeline {
    /** Receives each result as it arises. The ledger has the same results for those who ask later. */
    public interface Output {
        /** Returns how long the render thread has probably slept in a frame that has just arrived. */
        long sleptNs(HostTimes host);

        void frame(Frame frame);

        void framesDropped(long frame, long count);

        void hitch(SampledHitch found);

        /** A window in which a frame was read back has ended. */
        void window(Ledger.Window window);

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
    private final Reorder reorder = new Reorder();
    private final Set<Loss> explained = EnumSet.noneOf(Loss.class);
    private @Nullable Hitch worst;
    private long windowEndFrame;

    /** It is null before the first frame. */
    private @Nullable Long windowEndNanos;

    /** The frame that is on its way into the ledger. It stays here if the heap is full meanwhile. */
    private @Nullable RawFrame owed;

    /** A window is {@code windowFrames} long or, when that is zero, {@code windowNs}. */
    public Timeline(
            DeviceInfo device, Ledger ledger, HitchDetector hitches, int windowFrames, long windowNs, Output output) {
        this.device = device;
        this.ledger = ledger;
        this.hitches = hitches;
        this.windowFrames = windowFrames;
        this.windowNs = windowNs;
        this.output = output;
        reader = new FrameReader(device, this::explain);
        windowEndFrame = windowFrames > 0 ? windowFrames : Long.MAX_VALUE;
    }

    public void add(RawFrame raw, long nowNanos) {
        owed = raw;
        raw.end().otherBlockedNs += output.sleptNs(raw.host());
        reorder.add(raw, nowNanos);
        owed = null;
        takeDueFrames(nowNanos, false);
    }

    /** Call before each batch of frames. It counts the frame that a full heap has stopped on its way. */
    public void recover() {
        if (owed != null && owed.fate() != RawFrame.Fate.SKIPPED) {
            explain(Loss.HEAP_FULL);
            countDropped(owed);
        }
    }

    /** Call now and then, once all frames that had arrived by {@code nowNanos} have been added. */
    public void advance(long nowNanos) {
        takeDueFrames(nowNanos, false);
        passTime(nowNanos, reorder.highest());
    }

    /** Call this when no more frames will come. */
    public void finish() {
        takeDueFrames(0, true);
        ledger.publish();
        sayWorstHitch();
    }

    /** Logs the cause of a kind of loss, the first time that it happens. */
    public void explain(Loss loss) {
        if (explained.add(loss)) {
            output.firstLoss(loss.message());
        }
    }

    private void takeDueFrames(long nowNanos, boolean last) {
        for (long before = reorder.highest();
                (owed = reorder.poll(nowNanos, last)) != null;
                before = reorder.highest()) {
            RawFrame raw = owed;
            long number = raw.number();
            if (!raw.submits().isEmpty()) {
                // By the frame's own time, since this thread may get the frames of many windows at once.
                windowEndNanos = windowEndNanos == null ? raw.end().endNanos + windowNs : windowEndNanos;
                passTime(raw.end().endNanos, before);
            }
            if (number > windowEndFrame) {
                // The window's last frame is late.
                closeWindow(windowEndFrame);
                windowEndFrame = (number + windowFrames - 1) / windowFrames * windowFrames;
            }
            Frame frame = raw.fate() == RawFrame.Fate.READ ? reader.read(raw) : null;
            if (frame != null) {
                count(frame, raw);
            } else if (raw.fate() != RawFrame.Fate.SKIPPED) {
                countDropped(raw);
            }
            if (number == windowEndFrame) {
                closeWindow(number);
                windowEndFrame += windowFrames;
            }
        }
    }

    private void count(Frame frame, RawFrame raw) {
        // A reset may cut through the frame. The reading of the whole frame has explained any loss.
        ledger.add(
                frame, frame.host().submitNanos(), nanos -> new FrameReader(device, loss -> {}).read(raw.since(nanos)));
        owed = null;
        output.frame(frame);
        List<SampledHitch> found = hitches.judge(frame);
        found.forEach(output::hitch);
        if (!found.isEmpty()) {
            // The others are from the program's start, and their windows may be over.
            Hitch hitch = found.get(found.size() - 1).hitch();
            ledger.addHitch(hitch);
            worst = worst == null || hitch.frameNs() > worst.frameNs() ? hitch : worst;
        }
    }

    private void countDropped(RawFrame raw) {
        List<SubmitResult> submits = raw.submits();
        long lastNanos = submits.isEmpty() ? System.nanoTime() : submits.get(submits.size() - 1).submitNanos;
        ledger.addDropped(raw.number(), lastNanos);
        owed = null;
        output.framesDropped(raw.number(), 1);
    }

    /** Ends a timed window, as of that frame, if its time is up. */
    private void passTime(long nanos, long frame) {
        if (windowFrames == 0 && windowEndNanos != null && nanos - windowEndNanos >= 0) {
            long nextNanos = nanos + windowNs - (nanos - windowEndNanos) % windowNs;
            closeWindow(frame);
            windowEndNanos = nextNanos;
        }
    }

    private void closeWindow(long frame) {
        Ledger.Window window = ledger.closeWindow(frame);
        if (window != null) {
            output.window(window);
        }
        sayWorstHitch();
    }

    private void sayWorstHitch() {
        if (worst != null) {
            output.worstHitch(worst);
            worst = null;
        }
    }
}
