package io.gpupass.boot;

/** The Vulkan calls that the agent follows. Each comment lists the arguments that {@link Hook} gets after the first. */
public enum Call {
    CREATE_INSTANCE
}
