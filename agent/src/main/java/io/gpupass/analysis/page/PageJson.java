package io.gpupass.analysis.page;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.NamePaths;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.compare.ComparedPass;
import io.gpupass.analysis.compare.Runs;
import io.gpupass.analysis.compare.TimeComparison;
import io.gpupass.analysis.findings.Findings;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.summary.SummaryJson;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Report;
import io.gpupass.model.Statistics;
import io.gpupass.support.ShortNames;
import io.gpupass.timing.stats.BoundRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything that the page knows apart from its frames. run.js describes each item. */
final class PageJson {
    private static final int MAX_NAME_CHARS = 32;
    private static final int MAX_GROUP_CHARS = 24;

    private record PageHitch(
            long frame, double frameMs, double usualMs, String cause, String label, double causeMs, int stack) {}

    private record PageFinding(String text, List<String> stack, String pass, long frame, String flame, String box) {}

    private record BoundCase(String bound, List<Record> conditions) {}

    private record BoundCondition(boolean positive, Map<?, ?> weights) {}

    private PageJson() {}

    static String of(RecordedRun run, Summary summary, PageFrames frames, @Nullable Runs runs) throws IOException {
        RecordedDevice device = summary.device();
        TimeComparison base = runs == null ? null : TimeComparison.of(runs);
        // Hitches often have the same stack, so each stack is written once.
        Map<List<String>, Integer> stacks = new LinkedHashMap<>();
        Map<String, Object> page = new LinkedHashMap<>();
        page.put("file", String.valueOf(run.path().getFileName()));
        page.put("description", device.title() + ", " + device.clock() + " clock");
        page.put("stride", frames.stride);
        page.put("notes", notes(run, summary, frames));
        page.put("names", frames.names());
        page.put("counters", new Statistics(0, 0, 0, 0, 0).byName().keySet());
        page.put("paths", paths(summary.report()));
        page.put("boundCases", boundCases(summary.report()));
        page.put("shortNames", shortNames(frames.names(), base));
        page.put("hitches", hitches(device, frames, stacks));
        page.put("stacks", stacks.keySet());
        page.put("report", SummaryJson.items(summary));
        page.put("findings", findings(Findings.of(summary)));
        page.put("cpu", device.cpu().profile(summary.report()).report());
        page.put("memory", PageMemory.of(device.memory()));
        page.put("flames", PageFlames.of(run, summary, runs));
        if (runs != null && base != null) {
            page.put("base", PageBase.of(runs, base));
        }
        // With this character escaped, a label can neither end the script element nor open a comment.
        return JsonWriters.text(page).replace("<", "\\u003c");
    }

    private static Map<String, List<?>> findings(Findings findings) {
        List<PageFinding> found = findings.found().stream()
                .map(one -> new PageFinding(
                        one.text(),
                        one.stack(),
                        one.evidence().pass(),
                        one.evidence().frame(),
                        Objects.toString(one.evidence().flame(), "").toLowerCase(Locale.ROOT),
                        one.evidence().box()))
                .toList();
        return Map.of("found", found, "notes", findings.notes());
    }

    private static List<String> notes(RecordedRun run, Summary summary, PageFrames frames) {
        List<String> notes = summary.notesAlone(run);
        if (frames.stride > 1) {
            notes.add("The run is long, so the chart and the timeline hold the slowest of every " + frames.stride
                    + " frames. The figures and the table cover them all, but a zoomed table has no percentiles.");
        }
        if (frames.hitches().size() < summary.device().hitchCount()) {
            notes.add("The list holds " + frames.hitches().size() + " of the "
                    + summary.device().hitchCount() + " hitches.");
        }
        return notes;
    }

    /** Returns each pass's name in the pieces that the flame graph gives a box each. The page's tree uses them too. */
    private static List<List<String>> paths(Report report) {
        List<String> passes = report.entries().stream().map(Report.Entry::label).toList();
        return passes.stream().map(new NamePaths(passes)::split).toList();
    }

    private static List<BoundCase> boundCases(Report report) {
        return BoundRule.cases(report.api().equals(DeviceInfo.DEFAULT_API)).stream()
                .map(one -> new BoundCase(
                        one.bound().text(),
                        one.conditions().stream()
                                .<Record>map(each -> new BoundCondition(each.positive(), each.weights()))
                                .toList()))
                .toList();
    }

    /** Returns pairs of a name and its short text: for passes, for parts, and for each path that a group could have. */
    private static List<List<String>> shortNames(List<String> ofRun, @Nullable TimeComparison base) {
        List<String> names = new ArrayList<>(ofRun);
        if (base != null) {
            base.rows().stream().map(ComparedPass::label).forEach(names::add);
        }
        Map<String, String> texts = new TreeMap<>(ShortNames.of(new NamePaths(ofRun).groups(), MAX_GROUP_CHARS));
        texts.putAll(ShortNames.of(names, MAX_NAME_CHARS));
        return texts.keySet().stream()
                .map(name -> List.of(name, texts.getOrDefault(name, name)))
                .toList();
    }

    private static List<PageHitch> hitches(
            RecordedDevice device, PageFrames frames, Map<List<String>, Integer> stacks) {
        List<PageHitch> hitches = new ArrayList<>();
        frames.hitches()
                .forEach((frame, hitch) -> hitches.add(new PageHitch(
                        frame,
                        Report.ms(hitch.frameNs()),
                        Report.ms(hitch.usualNs()),
                        hitch.cause(),
                        device.labelOf(hitch),
                        Report.ms(hitch.causeNs()),
                        stacks.computeIfAbsent(hitch.stack(), key -> stacks.size()))));
        return hitches;
    }
}
