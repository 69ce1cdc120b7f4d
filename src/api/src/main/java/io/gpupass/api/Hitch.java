package io.gpupass.api;

import java.util.List;

/**
 * A frame that took far longer than usual.
 *
 * @param frame its number
 * @param frameMs how long it took
 * @param usualMs the median of the frames before it
 * @param cause {@code gc}, {@code pass} and a label, {@code gpu}, {@code pipeline}, {@code present}, {@code cpu} or
 *     {@code unknown}
 * @param causeMs the time of that cause
 * @param stack where the render thread was, innermost frame first; empty if the time went to the collector, the
 *     display or an ordinary wait for the GPU
 */
public record Hitch(long frame, double frameMs, double usualMs, String cause, double causeMs, List<String> stack) {
    public Hitch {
        stack = List.copyOf(stack);
    }
}
