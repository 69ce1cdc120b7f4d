package io.gpupass.model;

import java.util.List;
import java.util.Map;

/**
 * Totals over some frames. The MXBean maps these records item by item, so the name of an item can never change.
 *
 * @param device the device's name
 * @param api {@code vulkan} or {@code opengl}; empty before there is a device
 * @param deviceNumber as in {@code | device: 2}; 0 before there is a device
 * @param frame the number of the last frame that the report covers
 * @param frames how many were read back
 * @param entries longest first
 * @param calls those of the frames that were read back
 */
public record Report(
        String device,
        String api,
        int deviceNumber,
        long frame,
        long frames,
        double spanMs,
        double occupancyMs,
        double busyMs,
        double idleMs,
        double frameMs,
        double blockedMs,
        String bound,
        long droppedPasses,
        long droppedFrames,
        List<Entry> entries,
        Calls calls) {
    /**
     * All passes with one label. The percentiles are of the label's time in a frame, over the frames in which it ran.
     *
     * @param statistics empty when none were measured
     * @param statisticsPasses how many of the passes the statistics cover
     * @param uncountedPasses the render and compute passes that they do not cover; other kinds have nothing to count
     * @param parts longest first
     * @param draws 0 unless the report's calls were counted
     * @param dispatches likewise
     * @param width that of the target of the latest render pass, or 0
     * @param height likewise
     */
    public record Entry(
            String label,
            String kind,
            String nameSource,
            String callSite,
            double totalMs,
            long passes,
            double exclusiveMs,
            double smoothedMs,
            double p50Ms,
            double p95Ms,
            double p99Ms,
            double maxMs,
            long workgroups,
            Map<String, Long> statistics,
            long statisticsPasses,
            long uncountedPasses,
            List<Part> parts,
            long draws,
            long dispatches,
            int width,
            int height) {}

    /** All parts with one label in an entry's passes. */
    public record Part(String label, double totalMs, long passes) {}

    /** The label of whatever is past a limit. */
    public static final String OTHER = "<other>";

    public static Report empty(String device, String api, int deviceNumber) {
        return new Report(device, api, deviceNumber, 0, 0, 0, 0, 0, 0, 0, 0, "unknown", 0, 0, List.of(), Calls.NONE);
    }

    public static double ms(long ns) {
        return ns / 1e6;
    }

    public static double ms(double ns) {
        return ns / 1e6;
    }
}
