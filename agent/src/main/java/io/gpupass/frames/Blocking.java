package io.gpupass.frames;

/** The kinds of call in which a host thread can be kept waiting. */
public enum Blocking {
    WAIT,
    PRESENT,
    PIPELINE,
    /** A call in which the driver may have waited, or may have worked. */
    DRIVER
}
