package io.gpupass.vulkan.driver;

/** A queue family and its {@code timestampValidBits}. */
public record QueueFamily(int index, boolean graphics, boolean compute, int validBits) {
    /** Transfer-only and video families may neither reset nor copy queries; others may lack timestamps (00829). */
    public boolean isTimed() {
        return (graphics || compute) && validBits > 0;
    }
}
