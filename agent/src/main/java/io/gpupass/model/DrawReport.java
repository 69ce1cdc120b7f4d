package io.gpupass.model;

import java.util.List;

/**
 * The time inside the passes of a report. The MXBean maps these records item by item, so their names are public for
 * ever.
 *
 * @param frame the number of the last frame that the report covers
 * @param frames how many frames the times are summed over
 * @param passes those that have samples, longest first
 * @param api as in {@link Report}
 */
public record DrawReport(int deviceNumber, long frame, long frames, List<SampledPass> passes, String api) {
    public static final DrawReport EMPTY = new DrawReport(0, 0, 0, List.of(), "");

    /** The label of the time that belongs to no draw, such as loading and storing the attachments. */
    public static final String PASS_ITSELF = "<pass>";

    /** All passes with one label. Its entries stand longest first, and add up to {@code totalMs}. */
    public record SampledPass(String label, double totalMs, long samples, List<Entry> entries) {}

    /**
     * The draws with one tag, or else from one method or line, or else with one pipeline. The last five items are those
     * of {@link DrawCounts}, over all frames, with zero for a size that is unknown.
     */
    public record Entry(
            String label,
            double totalMs,
            long samples,
            long draws,
            long vertices,
            long triangles,
            long afterTexture,
            long afterPipeline) {
        public static Entry of(String label, double totalMs, long samples, DrawCounts counts) {
            return new Entry(
                    label,
                    totalMs,
                    samples,
                    Math.round(counts.draws()),
                    Math.round(counts.vertices()),
                    Math.round(counts.triangles()),
                    Math.round(counts.afterTexture()),
                    Math.round(counts.afterPipeline()));
        }

        public Entry plus(Entry other) {
            return new Entry(
                    label,
                    totalMs + other.totalMs,
                    samples + other.samples,
                    draws + other.draws,
                    vertices + other.vertices,
                    triangles + other.triangles,
                    afterTexture + other.afterTexture,
                    afterPipeline + other.afterPipeline);
        }
    }

    /** Describes an entry's draws in a mean frame, as in {@code 3000 draws of 2 triangles, each after a texture change}. */
    public String describe(Entry entry) {
        return mean(entry.draws, frames, "draw", "draws") + describeEach(entry);
    }

    /** Returns the same without the number of draws. */
    public String describeEach(Entry entry) {
        boolean isVulkan = api.equals("vulkan");
        String size = entry.triangles > 0
                ? mean(entry.triangles, entry.draws, "triangle", "triangles")
                : mean(entry.vertices, entry.draws, "vertex", "vertices");
        return (entry.vertices > 0 ? " of " + size : "")
                + after(entry.afterTexture, entry.draws, isVulkan ? "descriptor bind" : "texture change")
                + after(entry.afterPipeline, entry.draws, isVulkan ? "pipeline change" : "program change");
    }

    private static String mean(long sum, long count, String one, String many) {
        long mean = Math.round((double) sum / (double) count);
        return mean + " " + (mean == 1 ? one : many);
    }

    /** A change before fewer than a tenth of the draws is not worth a word. */
    private static String after(long changes, long draws, String what) {
        long percent = Math.round(100.0 * (double) changes / (double) draws);
        return percent < 10 ? "" : ", " + (percent >= 99 ? "each" : percent + "%") + " after a " + what;
    }
}
