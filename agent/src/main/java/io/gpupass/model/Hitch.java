package io.gpupass.model;

import java.util.List;

/**
 * A frame that took far longer than recent frames usually did.
 *
 * @param endNanos {@link System#nanoTime()} when the host ended that frame
 * @param label the pass that grew, or empty for another cause
 * @param causeNs the time that the cause took
 * @param stack where the render thread spent that time, innermost frame first and as a stack trace prints each; empty
 *     if the cause is not on that thread, or if it was not sampled in time
 */
public record Hitch(
        long frame,
        long endNanos,
        long frameNs,
        long usualNs,
        HitchCause cause,
        String label,
        long causeNs,
        List<String> stack) {}
