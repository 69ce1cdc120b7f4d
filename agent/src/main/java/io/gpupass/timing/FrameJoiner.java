package io.gpupass.timing;

import io.gpupass.model.RawFrame;
import io.gpupass.stream.SubmitResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the submits of a frame, without those that are loading work. No clock decides what that is, so equal work always
 * gives equal frames.
 *
 * <p>Transfers that would fill a frame by themselves are loading work. So are those of the first frame, except for as
 * many of the last as one of the next frames has too. A first frame with transfers therefore waits for those.
 */
final class FrameJoiner {
    private record Cut(RawFrame frame, List<SubmitResult> submits, boolean hasLostEvents) {}

    /** Where each submit ends a frame, a program's loop takes several frames, and only one may have its transfers. */
    private static final int MAX_FRAMES_WAITED = 4;

    private final int room;
    private final FrameCutter.Output output;
    private @Nullable Cut first;

    /** The number of the latest frame with passes, and the submits of transfers in the last that had any. */
    private long latestNumber;

    private int usualTransfers;

    FrameJoiner(int room, FrameCutter.Output output) {
        this.room = room;
        this.output = output;
    }

    void add(RawFrame frame, List<SubmitResult> submits, boolean hasLostEvents) {
        Cut cut = new Cut(frame, submits, hasLostEvents);
        boolean isFirst = submits.stream().anyMatch(submit -> submit.is(SubmitResult.MAY_BE_LOADING));
        List<SubmitResult> transfers = transfers(submits);
        if ((isFirst || !frame.endedBy.isByProgram())
                && transfers.stream().mapToLong(SubmitResult::passes).sum() >= room) {
            setAside(cut, transfers);
        }
        if (isFirst) {
            flush();
            first = cut;
        } else if (!submits.isEmpty()) {
            latestNumber = Math.max(latestNumber, frame.number);
            usualTransfers = transfers.isEmpty() ? usualTransfers : transfers.size();
        }
        if (first != null && latestNumber - first.frame.number >= (usualTransfers > 0 ? 1 : MAX_FRAMES_WAITED)) {
            flush();
        }
        if (!isFirst) {
            join(cut);
        }
    }

    /** Hands on a first frame that is waiting. It keeps all of its transfers if no frame has followed it. */
    void flush() {
        Cut waiting = first;
        first = null;
        if (waiting != null) {
            List<SubmitResult> transfers = transfers(waiting.submits);
            int kept = latestNumber > waiting.frame.number ? usualTransfers : transfers.size();
            setAside(waiting, transfers.subList(0, Math.max(0, transfers.size() - kept)));
            join(waiting);
        }
    }

    void setAside(SubmitResult submit) {
        if (submit.passes() > 0 && !submit.is(SubmitResult.SKIPPED)) {
            output.setAside(submit.raw);
        }
    }

    private void setAside(Cut cut, List<SubmitResult> loading) {
        loading.forEach(this::setAside);
        cut.submits.removeAll(loading);
    }

    private static List<SubmitResult> transfers(List<SubmitResult> submits) {
        return submits.stream().filter(submit -> !submit.is(SubmitResult.WORK)).toList();
    }

    private void join(Cut cut) {
        RawFrame frame = cut.frame;
        int flags = cut.hasLostEvents ? SubmitResult.DROPPED : 0;
        frame.submitNanos = cut.submits.isEmpty() ? frame.endNanos : cut.submits.get(0).raw.submitNanos;
        frame.harvestNanos = frame.submitNanos;
        for (SubmitResult submit : cut.submits) {
            flags |= submit.flags | (frame.append(submit.raw, room) ? 0 : SubmitResult.FULL);
        }
        if ((flags & SubmitResult.SKIPPED) != 0 || (cut.submits.isEmpty() && !cut.hasLostEvents)) {
            frame.fate = RawFrame.Fate.SKIPPED;
        } else {
            frame.fate = (flags & SubmitResult.DROPPED) != 0 || frame.size() == 0
                    ? RawFrame.Fate.DROPPED
                    : RawFrame.Fate.READ;
            if ((flags & (SubmitResult.FULL | SubmitResult.OVERFLOW)) != 0) {
                output.frameWasFull();
            }
        }
        if (frame.fate != RawFrame.Fate.READ) {
            frame.clear();
        }
        output.frame(frame, cut.submits);
    }
}
