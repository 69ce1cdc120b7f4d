package io.gpupass.timing.stats;

import java.util.Locale;

/** What limits the frame rate. docs/reference.md states the rule. */
enum Bound {
    GPU,
    CPU,
    PRESENT,
    UNKNOWN;

    private static final double SATURATED = 0.95;
    private static final double MOST = 0.75;
    private static final double ROOM_TO_SPARE = 0.6;
    private static final double HALF = 0.5;
    private static final double A_GOOD_PART = 0.25;

    /**
     * Judges totals over some frames.
     *
     * @param activeNs how long at least one pass was running
     * @param allTimed false when passes were dropped, so that the GPU was busier than it seems
     */
    static Bound of(long wallNs, long activeNs, long blockedNs, long presentNs, boolean allTimed) {
        if (wallNs <= 0) {
            return UNKNOWN;
        }
        double gpu = (double) activeNs / wallNs;
        double blocked = (double) blockedNs / wallNs;
        double work = 1 - blocked;
        if (gpu >= SATURATED || (gpu >= MOST && gpu > work)) {
            return GPU;
        }
        if (work >= MOST) {
            return CPU;
        }
        // Some drivers return from acquire at once, and the wait for the display surfaces in the frame's fence.
        boolean heldByDisplay = presentNs >= A_GOOD_PART * wallNs || (presentNs > 0 && blocked - gpu >= HALF);
        return allTimed && gpu < ROOM_TO_SPARE && heldByDisplay ? PRESENT : UNKNOWN;
    }

    /** The spelling in reports. */
    String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
