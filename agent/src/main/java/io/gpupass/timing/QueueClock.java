package io.gpupass.timing;

import io.gpupass.model.RawFrame;
import io.gpupass.model.Ticks;

/**
 * Recognizes stale ticks, which a query still holds from an earlier use, by comparing them with the queue's last frame.
 */
final class QueueClock {
    /** This many stale frames in a row, each later than the last, mean that the clock was set back. */
    static final int FRAMES_TO_REANCHOR = 8;

    /** The ticks of one frame on the queue. */
    private static final class Extent {
        boolean empty = true;
        long firstBegin;
        long lastBegin;
        long lastEnd;

        void add(long begin, long end, int bits) {
            firstBegin = empty || Ticks.between(firstBegin, begin, bits) < 0 ? begin : firstBegin;
            lastBegin = empty || Ticks.between(lastBegin, begin, bits) > 0 ? begin : lastBegin;
            lastEnd = empty || Ticks.between(lastEnd, end, bits) > 0 ? end : lastEnd;
            empty = false;
        }

        boolean outdates(long begin, long end, int bits) {
            boolean bothOld = Ticks.between(lastBegin, begin, bits) <= 0 && Ticks.between(lastEnd, end, bits) <= 0;
            return !empty && (bothOld || Ticks.between(firstBegin, begin, bits) < 0);
        }

        void copy(Extent other) {
            empty = other.empty;
            firstBegin = other.firstBegin;
            lastBegin = other.lastBegin;
            lastEnd = other.lastEnd;
        }
    }

    final int validBits;

    private final double halfWrapNs;
    private final Extent anchor = new Extent();
    private final Extent fresh = new Extent();
    private final Extent stale = new Extent();
    private final Extent staleBefore = new Extent();
    private long anchorFrame;
    private long anchorNanos;
    private int staleFrames;

    QueueClock(int validBits, double periodNs) {
        this.validBits = validBits;
        halfWrapNs = Math.scalb(periodNs, validBits - 1);
    }

    void beginFrame() {
        fresh.empty = true;
        stale.empty = true;
    }

    /** Notes the ticks of a pass in the frame being read, and returns true unless they are stale. */
    boolean accepts(RawFrame frame, long begin, long end) {
        boolean comparable = frame.number > anchorFrame && frame.harvestNanos - anchorNanos < halfWrapNs;
        boolean old = comparable && anchor.outdates(begin, end, validBits);
        (old ? stale : fresh).add(begin, end, validBits);
        return !old;
    }

    /**
     * Ends the frame being read. The next frame is compared with this one only if it was {@code believed}, that is, not
     * dropped.
     */
    void endFrame(RawFrame frame, boolean believed) {
        if (!fresh.empty && believed && frame.number > anchorFrame) {
            anchorAt(fresh, frame);
        } else if (fresh.empty && !stale.empty) {
            boolean advancing = !staleBefore.outdates(stale.firstBegin, stale.lastEnd, validBits);
            staleFrames = advancing ? staleFrames + 1 : 1;
            staleBefore.copy(stale);
            if (staleFrames == FRAMES_TO_REANCHOR) {
                anchorAt(stale, frame);
            }
        }
    }

    private void anchorAt(Extent extent, RawFrame frame) {
        anchor.copy(extent);
        anchorFrame = frame.number;
        anchorNanos = frame.submitNanos;
        staleFrames = 0;
        staleBefore.empty = true;
    }
}
