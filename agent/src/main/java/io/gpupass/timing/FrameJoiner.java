package io.gpupass.timing;

import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the submits of a frame, without those that are loading work. No clock decides what that is, so equal work always
 * gives equal frames.
 *
 * <p>Transfers that would fill a frame by themselves are loading work. So are those of the first frame, except for as
 * many of the last as the next frame with transfers has too. A first frame with transfers therefore waits for that.
 */
final class FrameJoiner {
    /**
     * Where each submit ends a frame, a program's loop takes several frames, and only one may have its transfers. Any
     * rule needs such a horizon, since a long loop begins just like a program that has loaded and never uploads again.
     */
    private static final int MAX_FRAMES_WAITED = 4;

    private final int room;
    private final FrameCutter.Output output;
    private @Nullable RawFrame first;

    // The number of the latest frame with passes, and the submits of transfers in the last that had any.
    private long latestNumber;
    private int usualTransfers;

    /** The number of the frame that is being joined, or zero. It stays here if the heap is full meanwhile. */
    private long joining;

    FrameJoiner(int room, FrameCutter.Output output) {
        this.room = room;
        this.output = output;
    }

    /** Takes the submits that a marker covers out of their collection. */
    void take(Marker marker, Collection<SubmitResult> covered, boolean isWhole) {
        joining = marker.endsFrame() ? marker.number : 0;
        List<SubmitResult> submits = new ArrayList<>(covered);
        covered.clear();
        if (marker.meaning == Marker.Meaning.SET_ASIDE) {
            // These passes were numbered as if they were all in one frame, so their names would mislead.
            submits.forEach(SubmitResult::dropAll);
        }
        if (marker.endsFrame()) {
            add(new RawFrame(marker, submits, isWhole));
        } else {
            submits.forEach(this::setAside);
        }
    }

    private void add(RawFrame frame) {
        boolean isFirst = frame.has(SubmitResult.MAY_BE_LOADING);
        List<SubmitResult> transfers = transfers(frame);
        if ((isFirst || !frame.end().endedBy.isByProgram())
                && transfers.stream().mapToLong(SubmitResult::passes).sum() >= room) {
            keepTransfers(frame, 0);
        }
        if (isFirst) {
            flush();
            first = frame;
            joining = 0;
        } else if (!frame.submits().isEmpty()) {
            latestNumber = Math.max(latestNumber, frame.number());
            usualTransfers = transfers.isEmpty() ? usualTransfers : transfers.size();
        }
        if (first != null && latestNumber - first.number() >= (usualTransfers > 0 ? 1 : MAX_FRAMES_WAITED)) {
            flush();
        }
        if (!isFirst) {
            join(frame);
        }
    }

    /** Hands on a first frame that is waiting. It keeps all of its transfers if no frame has followed it. */
    void flush() {
        RawFrame waiting = first;
        first = null;
        if (waiting != null) {
            keepTransfers(waiting, latestNumber > waiting.number() ? usualTransfers : Integer.MAX_VALUE);
            join(waiting);
        }
    }

    /** Counts the frame as dropped that was being joined when the heap was full. */
    void recover() {
        if (joining > 0) {
            join(RawFrame.of(joining));
        }
    }

    void setAside(SubmitResult submit) {
        if (submit.passes() > 0 && !submit.is(SubmitResult.SKIPPED)) {
            output.setAside(submit);
        }
    }

    /** Sets the frame's submits of transfers aside, except for this many of the last. */
    private void keepTransfers(RawFrame frame, int kept) {
        List<SubmitResult> transfers = transfers(frame);
        List<SubmitResult> loading = transfers.subList(0, Math.max(0, transfers.size() - kept));
        loading.forEach(this::setAside);
        frame.submits().removeAll(loading);
    }

    private static List<SubmitResult> transfers(RawFrame frame) {
        return frame.submits().stream()
                .filter(submit -> !submit.is(SubmitResult.WORK))
                .toList();
    }

    private void join(RawFrame frame) {
        int timed = 0;
        long dropped = 0;
        for (SubmitResult submit : frame.submits()) {
            timed += submit.keep(room - timed);
            dropped += submit.droppedPasses;
        }
        if (frame.has(SubmitResult.FULL | SubmitResult.OVERFLOW) && !frame.has(SubmitResult.SKIPPED)) {
            output.frameWasFull(timed + dropped);
        }
        joining = joining == frame.number() ? 0 : joining;
        output.frame(frame);
    }
}
