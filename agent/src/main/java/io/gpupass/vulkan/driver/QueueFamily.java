package io.gpupass.vulkan.driver;

/** A queue family and its {@code timestampValidBits}. */
public record QueueFamily(int index, boolean graphics, boolean compute, int validBits) {
    /** Stands for the family of a pool or queue that was made before the agent was attached. */
    public static final QueueFamily UNKNOWN = new QueueFamily(-1, false, false, 0);

    public boolean isKnown() {
        return index >= 0;
    }

    /** Graphics counters need a graphics family (00804). */
    public QueryType statisticsType() {
        return graphics ? QueryType.ALL_STATISTICS : QueryType.COMPUTE_STATISTICS;
    }

    /** False for transfer-only and video families, whose command buffers may neither reset nor copy queries. */
    public boolean canCopyQueries() {
        return graphics || compute;
    }
}
