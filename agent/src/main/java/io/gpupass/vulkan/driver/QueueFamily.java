package io.gpupass.vulkan.driver;

/** A queue family and its {@code timestampValidBits}. */
public record QueueFamily(int index, boolean graphics, boolean compute, int validBits) {
    /** False for transfer-only and video families, whose command buffers may neither reset nor copy queries. */
    public boolean canCopyQueries() {
        return graphics || compute;
    }
}
