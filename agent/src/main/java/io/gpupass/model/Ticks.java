package io.gpupass.model;

/** Arithmetic on a counter that has only some valid bits, and wraps. */
public final class Ticks {
    private Ticks() {}

    public static long mask(long tick, int validBits) {
        return validBits >= Long.SIZE ? tick : tick & ((1L << validBits) - 1);
    }

    /**
     * Returns the ticks from one to the other, taking the shorter way around the wrap. It is negative if {@code to} is
     * earlier.
     */
    public static long between(long from, long to, int validBits) {
        int unused = Long.SIZE - validBits;
        return (to - from) << unused >> unused;
    }
}
