package io.gpupass.api;

import java.util.List;

/**
 * A single frame.
 *
 * @param frame its number, counted from 1; numbers skip dropped and empty frames
 * @param previous the number of the kept frame before it: a poller that has not seen that one has missed some
 * @param spanMs from the first begin to the last end
 * @param busyMs the sum of the passes' exclusive times
 * @param frameMs the wall time since the frame before ended
 * @param droppedPasses passes and parts that were not measured
 * @param passes in GPU order
 */
public record Frame(
        long frame,
        long previous,
        double spanMs,
        double busyMs,
        double frameMs,
        long droppedPasses,
        List<Pass> passes) {
    public Frame {
        passes = List.copyOf(passes);
    }

    /**
     * One run of a pass.
     *
     * @param label the name, as in the log lines
     * @param kind as in {@link Report.Entry}
     * @param queue the number of its queue
     * @param startMs since the frame's first begin
     * @param durationMs from its begin to its end
     * @param exclusiveMs its time after all earlier passes on its queue had ended
     */
    public record Pass(String label, String kind, int queue, double startMs, double durationMs, double exclusiveMs) {}
}
