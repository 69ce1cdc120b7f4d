package io.gpupass.capture;

/** What a host thread can be held in. */
public enum Blocking {
    WAIT,
    PRESENT,
    PIPELINE
}
