package io.gpupass.timing.stats;

import java.util.Locale;

/** What limits the frame rate. {@link BoundRule} decides it. */
public enum Bound {
    GPU,
    CPU,
    PRESENT,
    UNKNOWN;

    /**
     * Judges totals over some frames. {@link BoundRule.Total} describes each of them.
     *
     * @param allTimed false when passes were dropped, so that the GPU was busier than it seems
     * @param explicitWaits see {@link BoundRule#cases}
     */
    public static Bound of(
            long wallNs,
            long activeNs,
            long blockedNs,
            long presentNs,
            long otherBlockedNs,
            boolean allTimed,
            boolean explicitWaits) {
        for (BoundRule.Case one : BoundRule.cases(explicitWaits)) {
            if (one.holds(wallNs, activeNs, blockedNs, presentNs, otherBlockedNs, allTimed ? 0 : 1)) {
                return one.bound();
            }
        }
        return UNKNOWN;
    }

    /** Returns the spelling in reports. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
