package io.gpupass.options;

/** What ends a frame. */
public enum FrameEnd {
    AUTO,
    PRESENT,
    SUBMIT
}
