package io.gpupass.opengl;

import io.gpupass.model.ClockReading;
import io.gpupass.model.Ticks;
import org.jspecify.annotations.Nullable;

/** Converts {@link System#nanoTime()} into a GPU's ticks, which in OpenGL are nanoseconds too. Any thread may enter. */
final class GlClock {
    /** The two clocks drift apart by a few microseconds in this time. */
    private static final long MAX_AGE_NS = 100_000_000L;

    /** A reading that took longer was held up, and has left the offset about as exact as it was. */
    private static final long MAX_TOLERANCE_NS = 100_000L;

    /** False if the driver has only elapsed queries. The ticks are then made up, on the host's clock. */
    final boolean hasTimestamps;

    final int validBits;

    /** False if the driver cannot tell its present tick. */
    final boolean isKnown;

    private volatile long offset;
    private volatile long errorNs;
    private volatile long readNanos;

    GlClock(GlDriver driver) {
        int bits = driver.traits().counterBits();
        hasTimestamps = bits > 0;
        validBits = hasTimestamps ? bits : Long.SIZE;
        long beforeNanos = System.nanoTime();
        long tick = hasTimestamps ? driver.readTick() : 0;
        readNanos = System.nanoTime();
        errorNs = readNanos - beforeNanos;
        isKnown = tick != 0;
        offset = (isKnown ? tick : 1) - readNanos;
    }

    /** Call this only where a threaded driver has just had to synchronize anyway. */
    void refresh(GlDriver driver) {
        long beforeNanos = System.nanoTime();
        if (!isKnown || beforeNanos - readNanos < MAX_AGE_NS) {
            return;
        }
        long tick = driver.readTick();
        long afterNanos = System.nanoTime();
        // The tick was taken between the two instants, so the offset moves only as far as that requires.
        long earlyNs = Ticks.between(tickAt(afterNanos), tick, validBits);
        long lateNs = Ticks.between(tick, tickAt(beforeNanos), validBits);
        long movedNs = earlyNs > 0 ? earlyNs : -Math.max(0, lateNs);
        long before = offset;
        offset = tick == 0 ? before : before + movedNs;
        errorNs = afterNanos - beforeNanos;
        readNanos = afterNanos;
    }

    /** Returns by how much an instant and a tick may seem to be in the wrong order. */
    long toleranceNs() {
        return Math.min(errorNs, MAX_TOLERANCE_NS);
    }

    long tickAt(long nanos) {
        return nanos + offset;
    }

    @Nullable
    ClockReading reading() {
        long nanos = readNanos;
        return isKnown ? new ClockReading(Ticks.mask(tickAt(nanos), validBits), nanos, errorNs) : null;
    }
}
