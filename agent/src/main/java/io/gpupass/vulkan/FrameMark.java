package io.gpupass.vulkan;

/** What a call's {@code VkFrameBoundaryEXT} says. */
public enum FrameMark {
    NONE,
    WITHIN,
    END
}
