package io.gpupass.model;

/**
 * A frame that took far longer than recent frames usually did.
 *
 * @param endNanos {@link System#nanoTime()} when the host ended that frame
 * @param label the pass that grew, or empty for another cause
 * @param causeNs the time that the cause took
 */
public record Hitch(
        long frame, long endNanos, long frameNs, long usualNs, HitchCause cause, String label, long causeNs) {}
