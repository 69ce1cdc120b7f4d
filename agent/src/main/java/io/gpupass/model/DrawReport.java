package io.gpupass.model;

import java.util.List;

/**
 * The time inside the passes of a report. The MXBean maps these records item by item, so their names are public for
 * ever.
 *
 * @param frame the number of the last frame that the report covers
 * @param frames how many frames the times are summed over
 * @param passes those that have samples, longest first
 */
public record DrawReport(int deviceNumber, long frame, long frames, List<SampledPass> passes) {
    public static final DrawReport EMPTY = new DrawReport(0, 0, 0, List.of());

    /** The label of the time that belongs to no draw, such as loading and storing the attachments. */
    public static final String PASS_ITSELF = "<pass>";

    /** All passes with one label. Its entries stand longest first, and add up to {@code totalMs}. */
    public record SampledPass(String label, double totalMs, long samples, List<Entry> entries) {}

    /** The draws with one tag, or else from one method, or else with one pipeline. */
    public record Entry(String label, double totalMs, long samples) {}
}
