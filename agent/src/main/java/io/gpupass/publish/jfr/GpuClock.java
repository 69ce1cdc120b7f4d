package io.gpupass.publish.jfr;

import io.gpupass.model.ClockReading;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import io.gpupass.model.Ticks;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Converts one device's ticks to {@link System#nanoTime()}, on the timing thread. */
final class GpuClock {
    /** The two clocks drift apart by up to 100 parts in a million. */
    private static final long READING_AGE_NS = 100_000_000;

    /** @param originNanos one for each of the frame's origins */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
    record Placement(long[] originNanos, long errorNs, boolean calibrated) {}

    private final double periodNs;
    private final Supplier<@Nullable ClockReading> device;
    private final Map<Integer, ClockReading> estimates = new HashMap<>();
    private @Nullable ClockReading reading;

    GpuClock(double periodNs, Supplier<@Nullable ClockReading> device) {
        this.periodNs = periodNs;
        this.device = device;
    }

    /** A closed device gives no reading, so its last frames use the previous reading. */
    boolean calibrate() {
        if (reading == null || System.nanoTime() - reading.nanos() > READING_AGE_NS) {
            ClockReading fresh = device.get();
            reading = fresh != null ? fresh : reading;
        }
        return reading != null;
    }

    Placement place(Frame frame) {
        boolean calibrated = calibrate();
        long[] nanos = new long[frame.origins().size()];
        long errorNs = 0;
        for (int i = 0; i < nanos.length; i++) {
            Frame.Origin origin = frame.origins().get(i);
            ClockReading known = reading != null ? reading : estimate(frame, origin);
            nanos[i] = nanosAt(origin, known);
            errorNs = Math.max(errorNs, known.errorNs());
        }
        return new Placement(nanos, errorNs, calibrated);
    }

    /**
     * A timestamp lies between its submit and its read-back. The estimate starts at the earliest time allowed,
     * and moves only when a frame contradicts it, so that frames keep the distances that the GPU measured.
     */
    private ClockReading estimate(Frame frame, Frame.Origin origin) {
        long lengthNs = 0;
        for (Pass pass : frame.passes()) {
            if (pass.queue() == origin.queue()) {
                lengthNs = Math.max(lengthNs, pass.startNs() + pass.durationNs());
            }
        }
        long submit = frame.host().submitNanos();
        long roomNs = Math.max(0, frame.host().harvestNanos() - lengthNs - submit);
        ClockReading before = estimates.get(origin.queue());
        long delayNs = before == null ? 0 : Math.max(0, Math.min(roomNs, nanosAt(origin, before) - submit));
        ClockReading now = new ClockReading(origin.tick(), submit + delayNs, Math.max(delayNs, roomNs - delayNs));
        estimates.put(origin.queue(), now);
        return now;
    }

    private long nanosAt(Frame.Origin origin, ClockReading known) {
        long ticks = Ticks.between(known.tick(), origin.tick(), origin.validBits());
        return known.nanos() + Math.round(ticks * periodNs);
    }
}
