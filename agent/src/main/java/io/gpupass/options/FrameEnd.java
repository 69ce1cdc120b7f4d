package io.gpupass.options;

/** What ends a frame. */
public enum FrameEnd {
    AUTO,
    PRESENT,
    SUBMIT,
    /** The return of the method that {@code frame=} names. */
    METHOD
}
