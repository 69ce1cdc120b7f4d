package io.gpupass.demo.linkedlist;

import io.gpupass.demo.jmx.PassTiming;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;

/** A number of iterations, and the GPU time of their clears and dispatches. */
record Rate(long iterations, double totalMs) {
    /**
     * The rate of the iterations that the agent timed; empty unless it timed both a clear and a dispatch. Entries are told
     * apart by kind, so labels are not needed.
     */
    static Optional<Rate> of(CompositeData totals) {
        return entry(totals, "compute")
                .flatMap(inserts -> entry(totals, "transfer").map(clears -> inserts.plus(clears)));
    }

    String describe() {
        return String.format(
                Locale.ROOT,
                "%.0f inserts/s (%d iterations in %.3f ms)",
                1000.0 * Lists.NODES * iterations / totalMs,
                iterations,
                totalMs);
    }

    /** A dropped pass can leave more of one than of the other, so {@code other} counts by its mean. */
    private Rate plus(Rate other) {
        return new Rate(iterations, totalMs + other.totalMs * iterations / other.iterations);
    }

    private static Optional<Rate> entry(CompositeData totals, String kind) {
        return Stream.of((CompositeData[]) totals.get("entries"))
                .filter(entry -> kind.equals(entry.get("kind")))
                .findFirst()
                .map(entry -> new Rate(PassTiming.count(entry, "passes"), (double) entry.get("totalMs")));
    }
}
