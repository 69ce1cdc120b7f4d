package io.gpupass.analysis.summary;

import io.gpupass.analysis.Summary;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Apart;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    private static final Map<String, BiFunction<Summary, Report.Entry, Object>> COLUMNS = columns();

    private SummaryCsv() {}

    public static void write(List<Summary> summaries, PrintWriter out) {
        out.println(String.join(",", COLUMNS.keySet()));
        for (Summary summary : summaries) {
            Report report = summary.report();
            for (Report.Entry entry : report.entries()) {
                writeRow(COLUMNS.values().stream().map(column -> column.apply(summary, entry)), out);
                for (Report.Part part : entry.parts()) {
                    writeRow(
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

    /** Returns the columns in order, each with its value in the row of a pass. */
    private static Map<String, BiFunction<Summary, Report.Entry, Object>> columns() {
        Map<String, BiFunction<Summary, Report.Entry, Object>> columns = new LinkedHashMap<>();
        BiFunction<Summary, Report.Entry, Object> empty = (run, entry) -> "";
        columns.put("label", (run, entry) -> entry.label());
        columns.put("kind", (run, entry) -> entry.kind());
        columns.put("frames", (run, entry) -> run.report().frames());
        columns.put("passes", (run, entry) -> entry.passes());
        columns.put("totalMs", (run, entry) -> entry.totalMs());
        columns.put("msPerFrame", (run, entry) -> entry.totalMs() / run.report().frames());
        columns.put("exclusiveMs", (run, entry) -> entry.exclusiveMs());
        columns.put("p50Ms", (run, entry) -> entry.p50Ms());
        columns.put("p95Ms", (run, entry) -> entry.p95Ms());
        columns.put("p99Ms", (run, entry) -> entry.p99Ms());
        columns.put("maxMs", (run, entry) -> entry.maxMs());
        columns.put("workgroups", (run, entry) -> entry.workgroups());
        for (String counter : SummaryTable.COUNTERS) {
            columns.put(
                    counter,
                    (run, entry) -> Objects.<Object>requireNonNullElse(
                            entry.statistics().get(counter), ""));
        }
        columns.put("statisticsPasses", (run, entry) -> entry.statisticsPasses());
        columns.put("nameSource", (run, entry) -> entry.nameSource());
        columns.put("callSite", (run, entry) -> entry.callSite());
        columns.put("deviceNumber", (run, entry) -> run.report().deviceNumber());
        columns.put("droppedPasses", (run, entry) -> run.report().droppedPasses());
        columns.put("droppedFrames", (run, entry) -> run.report().droppedFrames());
        columns.put("firstFrame", (run, entry) -> run.device().firstFrame());
        columns.put("part", empty);
        columns.put("partPasses", empty);
        columns.put("partMs", empty);
        columns.put("fps", (run, entry) -> run.rate().fps());
        columns.put("low1PercentFps", (run, entry) -> run.rate().low1PercentFps());
        columns.put("low01PercentFps", (run, entry) -> run.rate().low01PercentFps());
        columns.put(
                "oneOff",
                (run, entry) -> run.apart().oneOffs().stream()
                                .anyMatch(row -> row.label().equals(entry.label()))
                        ? 1
                        : 0);
        columns.put("setAsidePasses", empty);
        columns.put("setAsideMs", empty);
        columns.put("draws", (run, entry) -> run.report().calls().wereCounted() ? entry.draws() : "");
        columns.put("dispatches", (run, entry) -> run.report().calls().wereCounted() ? entry.dispatches() : "");
        columns.put("width", (run, entry) -> entry.width());
        columns.put("height", (run, entry) -> entry.height());
        return columns;
    }

    private static void writeRow(Map<String, Object> cells, PrintWriter out) {
        writeRow(COLUMNS.keySet().stream().map(column -> cells.getOrDefault(column, "")), out);
    }

    private static void writeRow(Stream<Object> values, PrintWriter out) {
        out.println(values.map(SummaryCsv::cell).collect(Collectors.joining(",")));
    }

    static String cell(Object value) {
        if (value instanceof String text) {
            String guarded = NOT_TEXT.matcher(text).matches() ? "'" + text : text;
            return guarded.matches("[\\w./()-]*") ? guarded : '"' + guarded.replace("\"", "\"\"") + '"';
        }
        return value instanceof Double ms ? String.format(Locale.ROOT, "%.6f", ms) : value.toString();
    }
}
