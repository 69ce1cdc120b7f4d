package io.gpupass.memory;

/**
 * Judges whether a level keeps growing, at one scale. The frames are cut into stretches of equal length, and only the
 * lowest level of each counts. So what is made and freed within a stretch never shows, and a leak shows even if most of
 * its objects are freed.
 */
final class Trend {
    /** The level must have kept growing for this many frames. */
    static final int MIN_FRAMES = 500;

    /** This many stretches in a row must each lie above the last, and end above all that came before them. */
    private static final int MIN_RISES = 5;

    /** So many rises in a row are no chance, even below an earlier peak. */
    private static final int SURE_RISES = 10;

    private static final long NEVER = -1;

    private final int stretchFrames;

    // The stretch in progress.
    private long stretchEnd;
    private long low;
    private long firstGainFrame = NEVER;

    // The rises in a row, and how things stood when they began.
    private int rises;
    private long lastLow;
    private long firstRisenLow;
    private long earlierPeak;
    private long sinceFrame;
    private boolean growing;

    Trend(int stretchFrames, long frame) {
        this.stretchFrames = stretchFrames;
        stretchEnd = endOfStretch(frame);
    }

    /** Ends the stretches that lie before this frame. The level has not changed since the last frame that was added. */
    void advance(long frame, long level, long peak, long lastGainFrame) {
        // Nothing changed in the later ones, so the third ends any row of rises, and more would change nothing.
        for (int ended = 0; frame >= stretchEnd; ended++) {
            if (low > lastLow) {
                firstRisenLow = ++rises == 1 ? low : firstRisenLow;
            } else {
                rises = 0;
                earlierPeak = peak;
                sinceFrame = firstGainFrame == NEVER ? stretchEnd : firstGainFrame;
            }
            growing = rises >= (low > earlierPeak ? MIN_RISES : SURE_RISES) && lastGainFrame - sinceFrame >= MIN_FRAMES;
            lastLow = low;
            low = level;
            firstGainFrame = NEVER;
            stretchEnd = ended < 2 ? stretchEnd + stretchFrames : endOfStretch(frame);
        }
    }

    /** Takes the lowest level of a frame of the stretch in progress. */
    void add(long frame, long lowest, boolean gained) {
        low = Math.min(low, lowest);
        firstGainFrame = gained && firstGainFrame == NEVER ? frame : firstGainFrame;
    }

    /** Returns the rise in a frame, or 0 unless the level keeps growing and has not fallen back since. */
    double risePerFrame(long level) {
        return growing && level >= lastLow ? (lastLow - firstRisenLow) / ((rises - 1.0) * stretchFrames) : 0;
    }

    private long endOfStretch(long frame) {
        return (frame / stretchFrames + 1) * stretchFrames;
    }
}
