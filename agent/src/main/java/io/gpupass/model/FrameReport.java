package io.gpupass.model;

import java.util.List;

/**
 * A single frame, as the MXBean shows it.
 *
 * @param previous the number of the kept frame before it: a poller that has not seen that one has missed some
 * @param passes in GPU order
 */
public record FrameReport(
        long frame, long previous, double spanMs, double busyMs, double frameMs, long droppedPasses, List<Run> passes) {
    public static final FrameReport EMPTY = new FrameReport(0, 0, 0, 0, 0, 0, List.of());

    /** One run of a pass; {@code startMs} counts from the frame's first begin. */
    public record Run(String label, String kind, int queue, double startMs, double durationMs, double exclusiveMs) {}
}
