package io.gpupass.publish.jfr;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * Gives events the start and duration that they had on the GPU, so that any viewer draws them where they
 * happened. Flight Recorder has no call for that, but it keeps both in fields that it adds to our own classes.
 */
final class EventClock {
    private static final long MIN_BASELINE_NS = 20_000_000;
    private static final int READINGS = 5;

    private record Reading(long tick, long nanos) {}

    private record TimeFields(VarHandle start, VarHandle duration) {}

    private final Map<Class<?>, TimeFields> fields = GpuEvent.TYPES.stream()
            .collect(Collectors.toMap(
                    type -> type, type -> new TimeFields(open(type, "startTime"), open(type, "duration"))));

    private final Reading first;
    private Reading latest;
    private double ticksPerNs = 1;

    /** Call this while a recording takes our events. Only then does {@code begin()} read Flight Recorder's clock. */
    EventClock() {
        first = read();
        latest = first;
        // The rate of Flight Recorder's clock is only known after some time has passed.
        while (System.nanoTime() - first.nanos() < MIN_BASELINE_NS) {
            LockSupport.parkNanos(MIN_BASELINE_NS);
        }
    }

    private static VarHandle open(Class<?> type, String name) {
        try {
            return MethodHandles.privateLookupIn(type, MethodHandles.lookup()).findVarHandle(type, name, long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    /** Returns false if the recording stopped before the first reading, so that a new clock is needed. */
    boolean isSet() {
        return first.tick() != 0;
    }

    /** Flight Recorder counts nanoseconds on some machines and processor cycles on others. */
    void adjust() {
        if (System.nanoTime() - latest.nanos() < MIN_BASELINE_NS) {
            return;
        }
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
    private Reading read() {
        Reading best = new Reading(0, 0);
        long bestNs = Long.MAX_VALUE;
        for (int i = 0; i < READINGS; i++) {
            GpuEvent probe = new FrameEvents.FrameEvent();
            long before = System.nanoTime();
            probe.begin();
            long tookNs = System.nanoTime() - before;
            if (tookNs < bestNs) {
                bestNs = tookNs;
                best = new Reading((long) fieldsOf(probe).start().get(probe), before + tookNs / 2);
            }
        }
        return best;
    }

    void place(GpuEvent event, long startNanos, long durationNs) {
        TimeFields own = fieldsOf(event);
        own.start().set(event, latest.tick() + Math.round((startNanos - latest.nanos()) * ticksPerNs));
        // Zero would mean "until now".
        own.duration().set(event, Math.max(1, Math.round(durationNs * ticksPerNs)));
    }

    private TimeFields fieldsOf(GpuEvent event) {
        return Objects.requireNonNull(fields.get(event.getClass()));
    }
}
