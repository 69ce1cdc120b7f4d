package io.gpupass.publish.jfr;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;

/**
 * Commits events with the start and duration that they had on the GPU, so that any viewer draws them where they
 * happened. Flight Recorder has no call for that, but it keeps both in fields that it adds to our own classes.
 */
final class EventClock {
    private static final long MIN_BASELINE_NS = 20_000_000;
    private static final int READINGS = 5;

    private record Fields(Field start, Field duration) {}

    private record Reading(long tick, long nanos) {}

    private final Map<Class<?>, Fields> fields = new HashMap<>();
    private final Field probeStart;
    private final Reading first;
    private Reading latest;
    private double ticksPerNs = 1;

    /** Call this while a recording takes our events. Only then does {@code begin()} read Flight Recorder's clock. */
    EventClock() throws ReflectiveOperationException, InterruptedException {
        for (Class<?> type : GpuEvent.TYPES) {
            fields.put(type, new Fields(open(type, "startTime"), open(type, "duration")));
        }
        probeStart = open(FrameEvent.class, "startTime");
        first = read();
        latest = first;
        Thread.sleep(MIN_BASELINE_NS / 1_000_000);
    }

    private static Field open(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** False when the recording stopped before the first reading: make another clock. */
    boolean isSet() {
        return first.tick() != 0;
    }

    /** Flight Recorder counts nanoseconds on some machines and processor cycles on others. */
    void adjust() throws IllegalAccessException {
        Reading now = read();
        if (now.tick() != 0) {
            latest = now;
            double rate = (double) (now.tick() - first.tick()) / (now.nanos() - first.nanos());
            ticksPerNs = Math.abs(rate - 1) < 1e-3 ? 1 : rate;
        }
    }

    /**
     * Reads both clocks several times and keeps the quickest reading, since the thread may be descheduled during one.
     */
    private Reading read() throws IllegalAccessException {
        Reading best = new Reading(0, 0);
        long bestNs = Long.MAX_VALUE;
        for (int i = 0; i < READINGS; i++) {
            FrameEvent probe = new FrameEvent();
            long before = System.nanoTime();
            probe.begin();
            long tookNs = System.nanoTime() - before;
            if (tookNs < bestNs) {
                bestNs = tookNs;
                best = new Reading(probeStart.getLong(probe), before + tookNs / 2);
            }
        }
        return best;
    }

    void commit(GpuEvent event, long startNanos, long durationNs) throws IllegalAccessException {
        Fields own = fields.get(event.getClass());
        if (own != null) {
            own.start().setLong(event, latest.tick() + Math.round((startNanos - latest.nanos()) * ticksPerNs));
            // Zero would mean "until now".
            own.duration().setLong(event, Math.max(1, Math.round(durationNs * ticksPerNs)));
        }
        event.commit();
    }
}
