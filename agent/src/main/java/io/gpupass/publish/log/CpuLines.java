package io.gpupass.publish.log;

import io.gpupass.model.CpuReport;
import io.gpupass.support.Columns;
import java.util.List;

/** The {@code [GPU-CPU]} line of a window, and the table of the render thread at exit. */
final class CpuLines {
    private static final int MAX_LINE_ENTRIES = 8;
    private static final int MAX_TABLE_ENTRIES = 16;
    private static final int COLUMN_CHARS = 10;

    private CpuLines() {}

    static String window(CpuReport report) {
        StringBuilder line = new StringBuilder("[GPU-CPU f#" + report.frame() + "] " + parts(report));
        report.entries().stream()
                .limit(MAX_LINE_ENTRIES)
                .forEach(entry ->
                        line.append(" | " + Lines.oneLine(entry.label()).replace('|', '/') + " "
                                + perFrame(entry.totalMs(), report) + "ms"));
        return Lines.end(line.append(" | samples: ").append(report.samples()), report.deviceNumber());
    }

    /** Returns no rows if there are no samples. */
    static List<String> table(CpuReport run) {
        if (run.samples() == 0) {
            return List.of();
        }
        Columns table = new Columns(List.of("ms/frame", "of frame", "samples", "render thread: " + parts(run)));
        run.entries().stream()
                .limit(MAX_TABLE_ENTRIES)
                .forEach(entry -> table.add(List.of(
                        perFrame(entry.totalMs(), run),
                        Math.round(100 * entry.totalMs() / run.frameMs()) + "%",
                        Long.toString(entry.samples()),
                        entry.label())));
        return table.lines(COLUMN_CHARS).stream()
                .map(row -> Lines.end(row, run.deviceNumber()))
                .toList();
    }

    private static String parts(CpuReport report) {
        return "frame=" + perFrame(report.frameMs(), report) + "ms java=" + perFrame(report.javaMs(), report)
                + "ms driver=" + perFrame(report.driverMs(), report) + "ms waiting="
                + perFrame(report.waitingMs(), report) + "ms";
    }

    private static String perFrame(double totalMs, CpuReport report) {
        return Lines.time(totalMs / report.frames());
    }
}
