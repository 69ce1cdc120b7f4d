package io.gpupass.analysis.summary;

import io.gpupass.model.Report;
import io.gpupass.timing.apart.Apart;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * {@code summary --format csv}. Parts and work that was set aside have rows and columns of their own, so that adding up
 * a column counts no time twice.
 */
public final class SummaryCsv {
    /** Matches text that a spreadsheet would take for a formula, a number, a date or a truth value. */
    private static final Pattern NOT_TEXT = Pattern.compile(
            "(?is)[\\s\\p{Z}]*([-=+@\\uFF1D\\uFF0B\\uFF0D\\uFF20'].*|true|false|[$(.]?\\d[-+\\d\\s.,:/%)e]*([ap]m)?"
                    + "|(\\d+[- ]?)?(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)[- ]?\\d*"
                    + "|(?=.*\\d)(\\d+[- ]?)?(january|february|march|april|june|july|august|september|october"
                    + "|november|december)[- ]?\\d*)");

    private SummaryCsv() {}

    public static void write(List<Summary> summaries, PrintWriter out) {
        List<String> columns = new ArrayList<>(List.of(
                "label",
                "kind",
                "frames",
                "passes",
                "totalMs",
                "msPerFrame",
                "exclusiveMs",
                "p50Ms",
                "p95Ms",
                "p99Ms",
                "maxMs",
                "workgroups"));
        columns.addAll(SummaryTable.COUNTERS);
        columns.addAll(List.of(
                "statisticsPasses",
                "nameSource",
                "callSite",
                "deviceNumber",
                "droppedPasses",
                "droppedFrames",
                "firstFrame",
                "part",
                "partPasses",
                "partMs",
                "fps",
                "low1PercentFps",
                "low01PercentFps",
                "oneOff",
                "setAsidePasses",
                "setAsideMs"));
        out.println(String.join(",", columns));
        for (Summary summary : summaries) {
            Report report = summary.report();
            for (Report.Entry entry : report.entries()) {
                writeRow(columns, cells(entry, summary), out);
                for (Report.Part part : entry.parts()) {
                    writeRow(
                            columns,
                            Map.of(
                                    "label", entry.label(),
                                    "frames", report.frames(),
                                    "deviceNumber", report.deviceNumber(),
                                    "part", part.label(),
                                    "partPasses", part.passes(),
                                    "partMs", part.totalMs()),
                            out);
                }
            }
            for (Apart.Total aside : summary.apart().setAside()) {
                writeRow(
                        columns,
                        Map.of(
                                "label", aside.label(),
                                "kind", aside.kind(),
                                "deviceNumber", report.deviceNumber(),
                                "setAsidePasses", aside.passes(),
                                "setAsideMs", aside.totalMs()),
                        out);
            }
        }
    }

    private static Map<String, Object> cells(Report.Entry entry, Summary summary) {
        Report report = summary.report();
        Map<String, Object> cells = new HashMap<>(entry.statistics());
        cells.put("label", entry.label());
        cells.put("kind", entry.kind());
        cells.put("frames", report.frames());
        cells.put("passes", entry.passes());
        cells.put("totalMs", entry.totalMs());
        cells.put("msPerFrame", entry.totalMs() / report.frames());
        cells.put("exclusiveMs", entry.exclusiveMs());
        cells.put("p50Ms", entry.p50Ms());
        cells.put("p95Ms", entry.p95Ms());
        cells.put("p99Ms", entry.p99Ms());
        cells.put("maxMs", entry.maxMs());
        cells.put("workgroups", entry.workgroups());
        cells.put("statisticsPasses", entry.statisticsPasses());
        cells.put("nameSource", entry.nameSource());
        cells.put("callSite", entry.callSite());
        cells.put("deviceNumber", report.deviceNumber());
        cells.put("droppedPasses", report.droppedPasses());
        cells.put("droppedFrames", report.droppedFrames());
        cells.put("firstFrame", summary.device().firstFrame());
        cells.put("fps", summary.rate().fps());
        cells.put("low1PercentFps", summary.rate().low1PercentFps());
        cells.put("low01PercentFps", summary.rate().low01PercentFps());
        boolean oneOff =
                summary.apart().oneOffs().stream().anyMatch(row -> row.label().equals(entry.label()));
        cells.put("oneOff", oneOff ? 1 : 0);
        return cells;
    }

    private static void writeRow(List<String> columns, Map<String, Object> cells, PrintWriter out) {
        out.println(String.join(
                ",",
                columns.stream()
                        .map(column -> cell(cells.getOrDefault(column, "")))
                        .toList()));
    }

    static String cell(Object value) {
        if (value instanceof String text) {
            String guarded = NOT_TEXT.matcher(text).matches() ? "'" + text : text;
            return guarded.matches("[\\w./()-]*") ? guarded : '"' + guarded.replace("\"", "\"\"") + '"';
        }
        return value instanceof Double ms ? String.format(Locale.ROOT, "%.6f", ms) : value.toString();
    }
}
