package io.gpupass.analysis.page;

import io.gpupass.analysis.compare.ComparedPass;
import io.gpupass.analysis.compare.Comparison;
import io.gpupass.analysis.compare.Measure;
import io.gpupass.analysis.compare.Runs;
import io.gpupass.analysis.compare.TimeComparison;
import io.gpupass.analysis.read.BadRecording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The run that {@code report --base} names, and what {@code compare} says of the change in time and in work. */
record PageBase(String file, List<?> rows, List<?> busyRows, Set<String> conclusions, List<String> warnings) {
    static PageBase of(Runs runs, TimeComparison time) throws IOException {
        // Both comparisons name the passes that came and went, so this is a set.
        Set<String> conclusions = new LinkedHashSet<>(time.conclusions());
        List<String> warnings = new ArrayList<>(time.warnings());
        try {
            Comparison work = Measure.WORK.compare(runs);
            conclusions.addAll(work.conclusions());
            work.warnings().stream().filter(one -> !warnings.contains(one)).forEach(warnings::add);
        } catch (BadRecording e) {
            warnings.add("work was not judged. " + e.getMessage());
        }
        return new PageBase(time.baseFileName(), rows(time.rows()), rows(time.busyRows()), conclusions, warnings);
    }

    private static List<Map<String, Object>> rows(List<ComparedPass> rows) {
        return rows.stream().map(PageBase::row).toList();
    }

    /** A number that is not known is left out. */
    private static Map<String, Object> row(ComparedPass row) {
        Map<String, Object> items = new LinkedHashMap<>();
        items.put("label", row.label());
        items.put("verdict", row.verdict().text());
        items.put("baseMs", row.baseMs());
        items.put("newMs", row.newMs());
        items.put("fraction", row.isJudged() ? row.fraction() : Double.NaN);
        items.put("noise", row.noise());
        items.values().removeIf(value -> value instanceof Double number && !Double.isFinite(number));
        return items;
    }
}
