package io.gpupass.analysis.read;

import io.gpupass.model.Frame;

/**
 * Receives the contents of a recording. Every point in time is in nanoseconds since 1970, including the ticks of a
 * frame's origins.
 */
public interface FrameVisitor {
    /** The frames of one device arrive in the order in which they were recorded. */
    void frame(RecordedDevice device, Frame frame);

    /** Receives a pause of the garbage collector. */
    default void pause(String name, long startNanos, long durationNs) {}
}
