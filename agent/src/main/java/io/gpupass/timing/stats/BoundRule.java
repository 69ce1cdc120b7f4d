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

        boolean holds(Map<Total, Long> totals) {
            double sum = 0;
            for (Map.Entry<Total, Long> total : totals.entrySet()) {
                sum += (double) weights.getOrDefault(total.getKey(), 0) * total.getValue();
            }
            return (sum > 0) == positive;
        }

        private Condition not() {
            return new Condition(weights, !positive);
        }
    }

    /** A verdict, and the conditions that must all hold for it. */
    public record Case(Bound bound, List<Condition> conditions) {}

    /** A sum of totals, each with its weight. */
    private record Sum(Map<Total, Integer> weights) {

        static Sum of(Total total) {
            return new Sum(Map.of(total, 1));
        }

        Sum minus(Sum other) {
            Map<Total, Integer> result = new EnumMap<>(weights);
            other.weights.forEach((total, weight) -> result.merge(total, -weight, Integer::sum));
            return new Sum(result);
        }

        Sum times(int factor) {
            Map<Total, Integer> result = new EnumMap<>(weights);
            result.replaceAll((total, weight) -> factor * weight);
            return new Sum(result);
        }

        Condition aboveZero() {
            return new Condition(weights, true);
        }

        /** The percentage is of the wall time. */
        Condition under(int percent) {
            return of(Total.WALL).times(percent).minus(times(100)).aboveZero();
        }

        Condition atLeast(int percent) {
            return under(percent).not();
        }
    }

    private BoundRule() {}

    /**
     * Returns the cases in order. The first one that holds gives the verdict, and the last one always holds.
     *
     * @param explicitWaits false where the driver may wait for the GPU inside any call, which then looks like work
     */
    public static List<Case> cases(boolean explicitWaits) {
        Sum wall = Sum.of(Total.WALL);
        Sum gpu = Sum.of(Total.ACTIVE);
        Sum blocked = Sum.of(Total.BLOCKED);
        Sum otherBlocked = Sum.of(Total.OTHER_BLOCKED);
        Sum present = Sum.of(Total.PRESENT);
        Sum work = wall.minus(blocked);
        Condition allTimed = Sum.of(Total.DROPPED_PASSES).aboveZero().not();

        List<Case> cases = new ArrayList<>();
        cases.add(when(Bound.UNKNOWN, wall.aboveZero().not()));
        cases.add(when(Bound.GPU, gpu.atLeast(95)));
        cases.add(when(Bound.GPU, gpu.atLeast(75), gpu.minus(work).aboveZero()));

        // A render thread that waits where we cannot see it looks busy, though the GPU may hold it up. So either all
        // waits are known, or the GPU is idle for most of the frame.
        Condition mostlyWork = work.minus(otherBlocked).atLeast(75);
        if (explicitWaits) {
            cases.add(when(Bound.CPU, mostlyWork, otherBlocked.aboveZero().not()));
        }
        cases.add(when(Bound.CPU, mostlyWork, gpu.under(50), allTimed));

        // Acquire and present also wait for the GPU, so only blocked time beyond the GPU's own points to the display.
        Sum spare = blocked.minus(gpu);
        cases.add(when(Bound.PRESENT, gpu.under(50), allTimed, present.atLeast(25), spare.atLeast(25)));
        // Some drivers return from acquire at once, and the wait for the display surfaces in the frame's fence.
        cases.add(when(Bound.PRESENT, gpu.under(50), allTimed, present.aboveZero(), spare.atLeast(50)));
        cases.add(when(Bound.UNKNOWN));
        return cases;
    }

    private static Case when(Bound bound, Condition... conditions) {
        return new Case(bound, List.of(conditions));
    }
}
