package io.gpupass.frames;

/** What the host says about frames in one call, as with Vulkan's {@code VkFrameBoundaryEXT}. */
public enum FrameMark {
    NONE,
    WITHIN,
    END
}
