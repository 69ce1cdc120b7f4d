package io.gpupass.timing.stats;

import java.util.Locale;
import java.util.Map;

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
        Map<BoundRule.Total, Long> totals = Map.of(
                BoundRule.Total.WALL, wallNs,
                BoundRule.Total.ACTIVE, activeNs,
                BoundRule.Total.BLOCKED, blockedNs,
                BoundRule.Total.PRESENT, presentNs,
                BoundRule.Total.OTHER_BLOCKED, otherBlockedNs,
                BoundRule.Total.DROPPED_PASSES, allTimed ? 0L : 1L);
        return BoundRule.cases(explicitWaits).stream()
                .filter(one -> one.conditions().stream().allMatch(condition -> condition.holds(totals)))
                .findFirst()
                .orElseThrow()
                .bound();
    }

    /** Returns the spelling in reports. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
