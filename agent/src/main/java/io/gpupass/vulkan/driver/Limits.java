package io.gpupass.vulkan.driver;

/** How much the agent keeps track of on one device. The messages in {@link VulkanCause} quote these numbers. */
public final class Limits {
    public static final int MAX_QUERY_POOLS = 256;
    public static final int MAX_COMMAND_BUFFERS = 1 << 15;

    private Limits() {}
}
