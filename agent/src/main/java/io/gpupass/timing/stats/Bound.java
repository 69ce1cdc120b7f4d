package io.gpupass.timing.stats;

import java.util.Locale;

/** What limits the frame rate. docs/reference.md states the rule, and the report's tally.js repeats it for a zoom. */
enum Bound {
    GPU,
    CPU,
    PRESENT,
    UNKNOWN;

    private static final double SATURATED = 0.95;
    private static final double MOST = 0.75;
    private static final double HALF = 0.5;
    private static final double A_GOOD_PART = 0.25;

    /**
     * Judges totals over some frames. The blocked time, and the part of it in acquire and present, are the render
     * thread's.
     *
     * @param activeNs how long at least one pass was running
     * @param otherBlockedNs its sleeps in Java, and waits of other threads for which it may have waited in turn
     * @param allTimed false when passes were dropped, so that the GPU was busier than it seems
     * @param explicitWaits false where the driver may wait for the GPU inside any call, which then looks like work
     */
    static Bound of(
            long wallNs,
            long activeNs,
            long blockedNs,
            long presentNs,
            long otherBlockedNs,
            boolean allTimed,
            boolean explicitWaits) {
        if (wallNs <= 0) {
            return UNKNOWN;
        }
        double gpu = (double) activeNs / wallNs;
        double blocked = (double) blockedNs / wallNs;
        double work = 1 - blocked;
        if (gpu >= SATURATED || (gpu >= MOST && gpu > work)) {
            return GPU;
        }
        // A render thread that waits in Java for a presenting thread looks busy, though the GPU may hold it up.
        boolean mayBeHeld = (otherBlockedNs > 0 || !explicitWaits) && (gpu >= HALF || !allTimed);
        if (work - (double) otherBlockedNs / wallNs >= MOST && !mayBeHeld) {
            return CPU;
        }
        // Acquire and present also wait for the GPU, so only blocked time beyond the GPU's own points to the display.
        double spare = blocked - gpu;
        // Some drivers return from acquire at once, and the wait for the display surfaces in the frame's fence.
        boolean heldByDisplay =
                presentNs >= A_GOOD_PART * wallNs ? spare >= A_GOOD_PART : presentNs > 0 && spare >= HALF;
        return allTimed && gpu < HALF && heldByDisplay ? PRESENT : UNKNOWN;
    }

    /** The spelling in reports. */
    String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
