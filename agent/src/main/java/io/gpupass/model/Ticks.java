package io.gpupass.model;

/** Arithmetic on a counter that has only some valid bits, and wraps. */
public final class Ticks {
    private Ticks() {}

    public static long mask(long tick, int validBits) {
        return validBits >= Long.SIZE ? tick : tick & ((1L << validBits) - 1);
    }

    /** The shorter way round from one tick to another: negative when {@code to} is the earlier. */
    public static long between(long from, long to, int validBits) {
        int unused = Long.SIZE - validBits;
        return (to - from) << unused >> unused;
    }
}
