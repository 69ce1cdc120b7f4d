package io.gpupass.vulkan;

/** What a host thread can be held in. */
public enum Blocking {
    WAIT,
    PRESENT,
    PIPELINE
}
