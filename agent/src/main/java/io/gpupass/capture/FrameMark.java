package io.gpupass.capture;

/** What a call's {@code VkFrameBoundaryEXT} says. */
public enum FrameMark {
    NONE,
    WITHIN,
    END
}
