package io.gpupass.model;

/** Shrinks the limits of the agent's buffers where the host has a small heap, which the agent must never fill. */
public final class HeapBudget {
    /** From a maximum heap of this size on, every limit has its full value. */
    private static final long AMPLE_HEAP_BYTES = 120L << 20;

    private HeapBudget() {}

    /** Returns the limit, or less in proportion to the heap: in half the ample size, half the limit. */
    public static int fit(int limit) {
        return (int) (limit * Math.min(AMPLE_HEAP_BYTES, Runtime.getRuntime().maxMemory()) / AMPLE_HEAP_BYTES);
    }
}
