package io.gpupass.analysis.summary;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.Summary;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Apart;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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

    /** Most are named after a component of the records that {@link #rowOf} takes apart. */
    private static final String HEAD =
            "label,kind,frames,passes,totalMs,msPerFrame,exclusiveMs,p50Ms,p95Ms,p99Ms,maxMs,"
                    + "workgroups," + String.join(",", Summary.COUNTERS) + ",statisticsPasses,nameSource,callSite,"
                    + "deviceNumber,droppedPasses,droppedFrames,firstFrame,part,partPasses,partMs,"
                    + "fps,low1PercentFps,low01PercentFps,oneOff,setAsidePasses,setAsideMs,draws,dispatches,width,height";

    private SummaryCsv() {}

    public static void write(List<Summary> summaries, PrintWriter out) {
        out.println(HEAD);
        for (Summary summary : summaries) {
            Report report = summary.report();
            for (Report.Entry entry : report.entries()) {
                out.println(line(rowOf(summary, entry)));
                for (Report.Part part : entry.parts()) {
                    out.println(line(Map.of(
                            "label", entry.label(),
                            "frames", report.frames(),
                            "deviceNumber", report.deviceNumber(),
                            "part", part.label(),
                            "partPasses", part.passes(),
                            "partMs", part.totalMs())));
                }
            }
            for (Apart.Total aside : summary.apart().setAside()) {
                out.println(line(Map.of(
                        "label", aside.label(),
                        "kind", aside.kind(),
                        "deviceNumber", report.deviceNumber(),
                        "setAsidePasses", aside.passes(),
                        "setAsideMs", aside.totalMs())));
            }
        }
    }

    private static Map<String, Object> rowOf(Summary summary, Report.Entry entry) {
        Map<String, Object> row = JsonWriters.items(summary.report(), summary.rate(), entry);
        row.putAll(entry.statistics());
        row.put("msPerFrame", entry.totalMs() / summary.report().frames());
        row.put("firstFrame", summary.device().firstFrame());
        boolean oneOff =
                summary.apart().oneOffs().stream().anyMatch(one -> one.label().equals(entry.label()));
        row.put("oneOff", oneOff ? 1 : 0);
        if (!summary.report().calls().wereCounted()) {
            row.keySet().removeAll(Set.of("draws", "dispatches"));
        }
        return row;
    }

    private static String line(Map<String, Object> row) {
        return Stream.of(HEAD.split(","))
                .map(column -> cell(row.getOrDefault(column, "")))
                .collect(Collectors.joining(","));
    }

    private static String cell(Object value) {
        if (value instanceof String text) {
            String guarded = NOT_TEXT.matcher(text).matches() ? "'" + text : text;
            return guarded.matches("[\\w./()-]*") ? guarded : '"' + guarded.replace("\"", "\"\"") + '"';
        }
        return value instanceof Double ms ? String.format(Locale.ROOT, "%.6f", ms) : value.toString();
    }
}
