package io.gpupass.publish.jmx;

import io.gpupass.timing.hitch.Pauses;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Finds pauses by polling the collectors' total time. Subscribing to their notifications would make the JVM build a
 * large report after every collection. A pause stops the polling thread too, so two polls enclose it closely.
 */
final class GcPauses implements Pauses {
    private static final int MAX_KEPT = 256;

    private record Stop(long afterNanos, long beforeNanos, long lengthNs) {}

    private final LongSupplier totalMs;
    private final LongSupplier clock;
    private final Deque<Stop> recent = new ArrayDeque<>();
    private long lastNanos;
    private long lastTotalMs;

    GcPauses(LongSupplier totalMs, LongSupplier clock) {
        this.totalMs = totalMs;
        this.clock = clock;
        lastNanos = clock.getAsLong();
        lastTotalMs = totalMs.getAsLong();
    }

    static GcPauses ofThisJvm() {
        // ZGC and Shenandoah have beans for their concurrent cycles, which pause no thread.
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .toList();
        LongSupplier totalMs = () -> collectors.stream()
                .mapToLong(collector -> Math.max(0, collector.getCollectionTime()))
                .sum();
        return new GcPauses(totalMs, System::nanoTime);
    }

    void poll() {
        long startNanos = clock.getAsLong();
        long total = totalMs.getAsLong();
        if (total > lastTotalMs) {
            recent.add(new Stop(lastNanos, clock.getAsLong(), (total - lastTotalMs) * 1_000_000));
            if (recent.size() > MAX_KEPT) {
                recent.remove();
            }
        }
        lastNanos = startNanos;
        lastTotalMs = total;
    }

    @Override
    public long pausedNs(long fromNanos, long toNanos) {
        poll();
        long sum = 0;
        for (Stop pause : recent) {
            long overlapNs = Math.min(toNanos - fromNanos, pause.beforeNanos - fromNanos)
                    - Math.max(0, pause.afterNanos - fromNanos);
            // A pause stops the host between two frame ends, so it counts only for a frame that can hold most of it.
            if (overlapNs >= pause.lengthNs * 3 / 4) {
                sum += Math.min(overlapNs, pause.lengthNs);
            }
        }
        return sum;
    }
}
