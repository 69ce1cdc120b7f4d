package io.gpupass.analysis.summary;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.findings.Finding;
import io.gpupass.analysis.findings.Findings;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** {@code summary --format json}: the first device's report, with the others in {@code otherDevices}. */
public final class SummaryJson {
    private record Found(Finding.Kind kind, String site, String text, List<String> stack) {}

    private SummaryJson() {}

    public static void write(List<Summary> summaries, Writer out) {
        Map<String, Object> items = withFindings(summaries.get(0));
        items.put(
                "otherDevices",
                summaries.stream().skip(1).map(SummaryJson::withFindings).toList());
        try (JsonGenerator json = JsonWriters.indented(out)) {
            JsonWriters.write(items, json);
            json.writeRaw('\n');
        }
    }

    private static Map<String, Object> withFindings(Summary summary) {
        Findings findings = Findings.of(summary);
        Map<String, Object> items = new LinkedHashMap<>();
        items.put(
                "findings",
                findings.found().stream()
                        .map(each -> new Found(each.kind(), each.site(), each.text(), each.stack()))
                        .toList());
        items.put("findingNotes", findings.notes());
        items.putAll(items(summary));
        items.put("worstHitches", summary.worstHitches());
        return items;
    }

    /** Takes every component of the records. The MXBean does the same, so the two always have the same items. */
    public static Map<String, Object> items(Summary summary) {
        Map<String, Object> items = JsonWriters.items(summary.report(), summary.rate(), summary.apart());
        items.put("firstFrame", summary.device().firstFrame());
        items.put("driver", summary.device().info().driver());
        items.put("clock", summary.device().clock());
        items.put("hitches", summary.device().hitchCount());
        return items;
    }
}
