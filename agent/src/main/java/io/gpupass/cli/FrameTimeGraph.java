package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import java.util.ArrayList;
import java.util.List;

/** The frame time of each report that {@code top} has seen of one device, drawn as a bar chart with the newest last. */
final class FrameTimeGraph {
    private static final int MAX_REPORTS = 500;
    private static final int ROWS = 2;
    private static final int LEGEND_CHARS = 15;
    private static final String EIGHTHS = " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588";

    private final List<Double> timesMs = new ArrayList<>();
    private long lastFrame = -1;

    /** A report that was seen before adds nothing. */
    void add(long frame, double frameMs) {
        if (frame != lastFrame) {
            lastFrame = frame;
            timesMs.add(frameMs);
            if (timesMs.size() > MAX_REPORTS) {
                timesMs.remove(0);
            }
        }
    }

    /** The bars start at zero, and the number beside them is the height of the tallest. */
    List<String> lines(int columns) {
        List<Double> shown =
                timesMs.subList(Math.max(0, timesMs.size() - Math.max(1, columns - LEGEND_CHARS)), timesMs.size());
        double maxMs = shown.stream().mapToDouble(ms -> ms).max().orElse(0);
        List<String> lines = new ArrayList<>();
        for (int row = ROWS - 1; row >= 0; row--) {
            String legend = row == 0 ? "frame time" : "max " + Printed.decimal(maxMs, 1) + "ms";
            StringBuilder line =
                    new StringBuilder(legend).append(" ".repeat(Math.max(1, LEGEND_CHARS - legend.length())));
            for (double ms : shown) {
                long eighths = Math.max(1, Math.round(8 * ROWS * ms / maxMs)) - 8L * row;
                line.append(EIGHTHS.charAt((int) Math.max(0, Math.min(8, eighths))));
            }
            lines.add(line.toString());
        }
        return lines;
    }
}
