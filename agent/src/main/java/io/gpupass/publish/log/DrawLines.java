package io.gpupass.publish.log;

import io.gpupass.model.DrawReport;
import io.gpupass.support.Columns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The {@code [GPU-DRAW]} and {@code [GPU-BATCH]} lines of a window, and the table of draws at exit. */
final class DrawLines {
    private static final int MAX_PASSES = 5;
    private static final int MAX_ENTRIES = 8;
    private static final int COLUMN_CHARS = 10;

    /** An entry with this many draws in a frame has them described in a {@code [GPU-BATCH]} line. */
    private static final int MANY_DRAWS = 100;

    private DrawLines() {}

    static List<String> window(DrawReport report) {
        List<String> lines = new ArrayList<>();
        for (DrawReport.SampledPass pass : first(report.passes(), MAX_PASSES)) {
            StringBuilder line = new StringBuilder("[GPU-DRAW f#" + report.frame() + "] pass=" + pass.label());
            for (DrawReport.Entry entry : first(pass.entries(), MAX_ENTRIES)) {
                line.append(" | ").append(entry.label()).append(' ');
                line.append(Lines.time(entry.totalMs() / report.frames())).append("ms");
            }
            lines.add(Lines.end(line.append(" | samples: ").append(pass.samples()), report.deviceNumber()));
        }
        for (DrawReport.SampledPass pass : first(report.passes(), MAX_PASSES)) {
            StringBuilder many = new StringBuilder();
            pass.entries().stream()
                    .filter(entry -> entry.draws() >= MANY_DRAWS * report.frames())
                    .sorted(Comparator.comparingLong(entry -> -entry.draws()))
                    .limit(MAX_ENTRIES)
                    .forEach(entry -> many.append(" | " + entry.label() + " " + report.describe(entry)));
            if (!many.isEmpty()) {
                lines.add(Lines.end(
                        "[GPU-BATCH f#" + report.frame() + "] pass=" + pass.label() + many, report.deviceNumber()));
            }
        }
        return lines;
    }

    /** Returns no rows if no draw was sampled. */
    static List<String> table(DrawReport run) {
        if (run.passes().isEmpty()) {
            return List.of();
        }
        Columns table = new Columns(List.of("ms/frame", "of pass", "samples", "pass: draws"));
        for (DrawReport.SampledPass pass : first(run.passes(), MAX_PASSES)) {
            for (DrawReport.Entry entry : first(pass.entries(), MAX_ENTRIES)) {
                table.add(List.of(
                        Lines.time(entry.totalMs() / run.frames()),
                        Math.round(100 * entry.totalMs() / pass.totalMs()) + "%",
                        entry.samples() == 0 ? "-" : Long.toString(entry.samples()),
                        pass.label() + ": " + entry.label()));
            }
        }
        return table.lines(COLUMN_CHARS).stream()
                .map(row -> Lines.end(row, run.deviceNumber()))
                .toList();
    }

    private static <T> List<T> first(List<T> items, int count) {
        return items.subList(0, Math.min(count, items.size()));
    }
}
