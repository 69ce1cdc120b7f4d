package io.gpupass.timing.stats;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The rule that decides {@link Bound}. It is a table rather than code, so that the report page can carry it and
 * judge whichever frames its reader zooms to.
 */
public final class BoundRule {
    /** The totals over some frames that the rule reads. */
    public enum Total {
        /** The frames' wall time. */
        WALL,
        /** How long at least one pass was running. */
        ACTIVE,
        /** How long the render thread was blocked. */
        BLOCKED,
        /** The part of the blocked time that was in acquire and present. */
        PRESENT,
        /** The render thread's sleeps in Java, and waits of other threads for which it may have waited in turn. */
        OTHER_BLOCKED,
        /** Above zero if passes were dropped, so that the GPU was busier than it seems. */
        DROPPED_PASSES
    }

    /** A condition holds if the weighted sum of the totals is above zero, or, without {@code positive}, if it is not. */
    public record Condition(Map<Total, Integer> weights, boolean positive) {
        private Condition not() {
            return new Condition(weights, !positive);
        }
    }

    /** A verdict, and the conditions that must all hold for it. */
    public record Case(Bound bound, List<Condition> conditions) {
        /** The totals stand in the order of {@link Total}. */
        @SuppressWarnings("EnumOrdinal")
        boolean holds(long... totals) {
            boolean holds = true;
            for (Condition condition : conditions) {
                double sum = 0;
                for (Total total : Total.values()) {
                    sum += (double) condition.weights.getOrDefault(total, 0) * totals[total.ordinal()];
                }
                holds &= (sum > 0) == condition.positive;
            }
            return holds;
        }
    }

    private BoundRule() {}

    /**
     * Returns the cases in order. The first one that holds gives the verdict, and the last one always holds.
     *
     * @param explicitWaits false where the driver may wait for the GPU inside any call, which then looks like work
     */
    public static List<Case> cases(boolean explicitWaits) {
        Condition gpuOutlastsWork = new Condition(Map.of(Total.ACTIVE, 1, Total.BLOCKED, 1, Total.WALL, -1), true);
        Condition mostlyWork = atLeast(75, Total.WALL, Total.BLOCKED, Total.OTHER_BLOCKED);
        Condition gpuIdles = atLeast(50, Total.ACTIVE).not();
        Condition allTimed = some(Total.DROPPED_PASSES).not();

        List<Case> cases = new ArrayList<>();
        cases.add(when(Bound.UNKNOWN, some(Total.WALL).not()));
        cases.add(when(Bound.GPU, atLeast(95, Total.ACTIVE)));
        cases.add(when(Bound.GPU, atLeast(75, Total.ACTIVE), gpuOutlastsWork));
        // A render thread that waits where we cannot see it looks busy, though the GPU may hold it up. So either all
        // waits are known, or the GPU is idle for most of the frame.
        if (explicitWaits) {
            cases.add(when(Bound.CPU, mostlyWork, some(Total.OTHER_BLOCKED).not()));
        }
        cases.add(when(Bound.CPU, mostlyWork, gpuIdles, allTimed));
        // Acquire and present also wait for the GPU, so only blocked time beyond the GPU's own points to the display.
        Condition someToSpare = atLeast(25, Total.BLOCKED, Total.ACTIVE);
        cases.add(when(Bound.PRESENT, gpuIdles, allTimed, atLeast(25, Total.PRESENT), someToSpare));
        // Some drivers return from acquire at once, and the wait for the display surfaces in the frame's fence.
        Condition muchToSpare = atLeast(50, Total.BLOCKED, Total.ACTIVE);
        cases.add(when(Bound.PRESENT, gpuIdles, allTimed, some(Total.PRESENT), muchToSpare));
        cases.add(when(Bound.UNKNOWN));
        return cases;
    }

    private static Case when(Bound bound, Condition... conditions) {
        return new Case(bound, List.of(conditions));
    }

    private static Condition some(Total total) {
        return new Condition(Map.of(total, 1), true);
    }

    /** Holds if the total, less the others, is at least this percentage of the wall time. */
    private static Condition atLeast(int percent, Total total, Total... less) {
        Map<Total, Integer> shortfall = new EnumMap<>(Map.of(Total.WALL, percent));
        shortfall.put(total, shortfall.getOrDefault(total, 0) - 100);
        for (Total other : less) {
            shortfall.put(other, 100);
        }
        return new Condition(shortfall, false);
    }
}
