package io.gpupass.timing;

import io.gpupass.model.HostTimes;
import io.gpupass.model.Ticks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes stale ticks, which a query still holds from an earlier use, by comparing them with the queue's last frame.
 */
final class QueueClock {
    /** This many stale frames in a row, each later than the last, mean that the clock was set back. */
    static final int FRAMES_TO_REANCHOR = 8;

    /** The ticks of one frame on the queue. */
    private record Extent(long firstBegin, long lastBegin, long lastEnd) {}

    final int validBits;
    private final double halfWrapNs;

    // The good ticks and the stale ones of the frame being read, and the latter of the frame before.
    private @Nullable Extent fresh;
    private @Nullable Extent stale;
    private @Nullable Extent staleBefore;
    private int staleFrames;

    // The frame that the next is compared with.
    private @Nullable Extent anchor;
    private long anchorFrame;
    private long anchorNanos;

    QueueClock(int validBits, double periodNs) {
        this.validBits = validBits;
        halfWrapNs = Math.scalb(periodNs, validBits - 1);
    }

    void beginFrame() {
        fresh = null;
        stale = null;
    }

    /** Notes the ticks of a pass in the frame being read, and returns true unless they are stale. */
    boolean accepts(long frame, HostTimes host, long begin, long end) {
        if (frame > anchorFrame && host.harvestNanos() - anchorNanos < halfWrapNs && outdates(anchor, begin, end)) {
            stale = widened(stale, begin, end);
            return false;
        }
        fresh = widened(fresh, begin, end);
        return true;
    }

    /** Returns true if the frame being read has good ticks on this queue. */
    boolean isInFrame() {
        return fresh != null;
    }

    long firstTick() {
        return Objects.requireNonNull(fresh).firstBegin;
    }

    /** Ends the frame being read. The next is compared with this one only if it was {@code believed}, and not dropped. */
    void endFrame(long frame, HostTimes host, boolean believed) {
        if (fresh == null && stale != null) {
            staleFrames = outdates(staleBefore, stale.firstBegin, stale.lastEnd) ? 1 : staleFrames + 1;
            staleBefore = stale;
        }
        if (fresh != null ? believed && frame > anchorFrame : staleFrames == FRAMES_TO_REANCHOR) {
            anchor = fresh != null ? fresh : stale;
            anchorFrame = frame;
            anchorNanos = host.submitNanos();
            staleFrames = 0;
            staleBefore = null;
        }
    }

    private boolean outdates(@Nullable Extent frame, long begin, long end) {
        return frame != null
                && (isAfter(frame.firstBegin, begin)
                        || !(isAfter(begin, frame.lastBegin) || isAfter(end, frame.lastEnd)));
    }

    private Extent widened(@Nullable Extent frame, long begin, long end) {
        return new Extent(
                frame == null || isAfter(frame.firstBegin, begin) ? begin : frame.firstBegin,
                frame == null || isAfter(begin, frame.lastBegin) ? begin : frame.lastBegin,
                frame == null || isAfter(end, frame.lastEnd) ? end : frame.lastEnd);
    }

    boolean isAfter(long tick, long other) {
        return Ticks.between(tick, other, validBits) < 0;
    }
}
