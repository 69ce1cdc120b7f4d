package io.gpupass.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One device's sums over some frames. Times are totals in milliseconds: divide by {@code frames} for those of a frame.
 *
 * @param device the device's name
 * @param api {@code vulkan} or {@code opengl}; empty before there is a device
 * @param deviceNumber as in the log lines; 0 before there is a device
 * @param frame the number of the last frame that the report covers
 * @param frames how many frames were read back
 * @param spanMs from each frame's first begin to its last end
 * @param occupancyMs the sum of all passes, which overlap
 * @param busyMs the sum of the passes' exclusive times
 * @param idleMs the part of the span outside every pass
 * @param frameMs the wall time from each frame's end to the next
 * @param blockedMs the part of that which the render thread spent waiting in the graphics API
 * @param bound what limits the frame rate: {@code gpu}, {@code cpu}, {@code present} or {@code unknown}
 * @param droppedPasses passes and parts that were not measured, in frames that were
 * @param droppedFrames frames that were not measured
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
    static final Report EMPTY = new Report("", "", 0, 0, 0, 0, 0, 0, 0, 0, 0, "unknown", 0, 0, List.of(), Calls.NONE);

    public Report {
        entries = List.copyOf(entries);
    }

    /** Returns the entry with exactly this label. */
    public Optional<Entry> entry(String label) {
        return entries.stream().filter(entry -> entry.label().equals(label)).findFirst();
    }

    /**
     * All passes with one label. The percentiles are of their joint time in a frame, over the frames in which they ran.
     *
     * @param label the name, as in the log lines
     * @param kind {@code render}, {@code compute}, {@code rays}, {@code transfer} or {@code build}; of several, the
     *     one with most time
     * @param nameSource where the name came from, such as {@code label}
     * @param callSite the code that began the pass, if it is known
     * @param totalMs the time of all these passes
     * @param passes how many there were
     * @param exclusiveMs their time after all earlier passes on their queue had ended
     * @param smoothedMs their time in a frame, smoothed across windows
     * @param p50Ms the median
     * @param p95Ms the 95th percentile
     * @param p99Ms the 99th percentile
     * @param maxMs the longest
     * @param workgroups those of direct dispatches; only the GPU knows an indirect one's
     * @param statistics totals by {@link Statistic#key()}; empty without the agent's option {@code stats=on}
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
            int height) {
        public Entry {
            statistics = Map.copyOf(statistics);
            parts = List.copyOf(parts);
        }

        /** Returns the total of a statistic, if it was counted in every render and compute pass. */
        public OptionalLong count(Statistic statistic) {
            return uncountedPasses == 0 ? statistic.in(statistics) : OptionalLong.empty();
        }
    }

    /**
     * All label regions or subpasses with one name, inside an entry's passes.
     *
     * @param label the name
     * @param totalMs their time
     * @param passes how many there were
     */
    public record Part(String label, double totalMs, long passes) {}
}
