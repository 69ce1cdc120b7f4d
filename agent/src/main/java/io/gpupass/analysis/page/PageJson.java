package io.gpupass.analysis.page;

import io.gpupass.analysis.FrameRate;
import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.NamePaths;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.compare.Comparison;
import io.gpupass.analysis.compare.Measure;
import io.gpupass.analysis.compare.Runs;
import io.gpupass.analysis.compare.TimeComparison;
import io.gpupass.analysis.compare.TimeComparison.TimeRow;
import io.gpupass.analysis.findings.Findings;
import io.gpupass.analysis.flame.Flame;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.analysis.flame.FlameStacks;
import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.summary.SummaryJson;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Report;
import io.gpupass.support.ShortNames;
import io.gpupass.timing.stats.BoundRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that the page knows apart from its frames. run.js describes each item. */
final class PageJson {
    private static final int MAX_NAME_CHARS = 32;
    private static final int MAX_GROUP_CHARS = 24;

    /** The run that {@code report --base} names, and what {@code compare} says of the change in time and in work. */
    private record Base(
            String file, List<TimeRow> rows, List<TimeRow> busyRows, Set<String> conclusions, Set<String> warnings) {}

    /** The page of the graph is empty if there is nothing to draw, and then the note says why. */
    private record Graph(FlameKind kind, String html, String note) {}

    private PageJson() {}

    static String of(Summary summary, Findings findings, PageFrames frames, @Nullable Runs runs) throws IOException {
        RecordedDevice device = summary.device();
        Base base = runs == null ? null : base(runs);
        Summary before = runs == null ? null : Summary.of(runs.base(), frame -> {});
        List<String> passes =
                summary.report().entries().stream().map(Report.Entry::label).toList();
        // Hitches often have the same stack, so each stack is written once.
        Map<List<String>, Integer> stacks = new LinkedHashMap<>();
        List<Graph> graphs = new ArrayList<>();
        for (FlameKind kind : FlameKind.values()) {
            graphs.add(graph(kind, summary, before));
        }

        Map<String, @Nullable Object> page = new LinkedHashMap<>();
        page.put("file", device.run().fileName());
        page.put("description", device.title() + ", " + device.clock() + " clock");
        page.put("stride", frames.stride);
        page.put("notes", notes(summary, frames));
        page.put("names", frames.names.keySet());
        page.put("counters", Summary.COUNTERS);
        page.put("paths", passes.stream().map(new NamePaths(passes)::split).toList());
        page.put("terms", Stream.of(BoundRule.Total.values()).map(Enum::name).toList());
        page.put("boundCases", BoundRule.cases(device.info().api().equals(DeviceInfo.DEFAULT_API)));
        page.put("lows", Map.of("low1PercentFps", FrameRate.LOW, "low01PercentFps", FrameRate.LOWER));
        page.put("shortNames", shortNames(frames.names.keySet(), base));
        page.put(
                "hitches",
                frames.hitches.stream()
                        .map(hitch -> hitch(device, hitch, frames, stacks))
                        .toList());
        page.put("stacks", stacks.keySet());
        page.put("report", SummaryJson.items(summary));
        page.put("findings", findings);
        page.put("cpu", device.cpu().profile(summary.report()).report());
        page.put("memory", PageMemory.of(device.run().memory()));
        page.put("flames", graphs);
        page.put("base", base);
        return JsonWriters.forScript(page);
    }

    private static List<String> notes(Summary summary, PageFrames frames) {
        List<String> notes = summary.notesAlone();
        summary.device().cpu().describePauses().ifPresent(notes::add);
        if (frames.stride > 1) {
            notes.add("The run is long, so the chart and the timeline hold the slowest of every " + frames.stride
                    + " frames. The figures and the table cover them all, but a zoomed table has no percentiles.");
        }
        long hitches = summary.device().hitchCount();
        if (frames.hitches.size() < hitches) {
            notes.add("The list holds " + frames.hitches.size() + " of the " + hitches + " hitches.");
        }
        return notes;
    }

    /** Both comparisons name the passes that came and went, and share some warnings, so the sentences are sets. */
    private static Base base(Runs runs) throws IOException {
        TimeComparison time = new TimeComparison(runs);
        Set<String> conclusions = new LinkedHashSet<>(time.conclusions);
        Set<String> warnings = new LinkedHashSet<>(time.warnings);
        try {
            Comparison work = Measure.WORK.compare(runs);
            conclusions.addAll(work.conclusions);
            warnings.addAll(work.warnings);
        } catch (BadRecording e) {
            warnings.add("work was not judged. " + e.getMessage());
        }
        return new Base(runs.base().run().fileName(), time.rows, time.busyRows, conclusions, warnings);
    }

    private static Graph graph(FlameKind kind, Summary summary, @Nullable Summary before) throws IOException {
        FlameStacks stacks = new FlameStacks(summary, kind, false);
        FlameStacks base = before == null ? null : new FlameStacks(before, kind, false);
        if (stacks.isMissing()) {
            return new Graph(kind, "", "This recording has " + kind.notMeasured + ".");
        } else if (stacks.isEmpty()) {
            return new Graph(kind, "", String.join(" ", stacks.notes()));
        }
        return base != null && base.isMissing()
                ? new Graph(kind, new Flame(stacks, null).html(), "The base has " + kind.notMeasured + ".")
                : new Graph(kind, new Flame(stacks, base).html(), "");
    }

    /** Returns the short text of each name: for passes, for parts, and for each path that a group could have. */
    private static Map<String, String> shortNames(Set<String> ofRun, @Nullable Base base) {
        List<String> names = new ArrayList<>(ofRun);
        if (base != null) {
            base.rows.forEach(row -> names.add(row.label()));
        }
        Map<String, String> texts = new TreeMap<>(ShortNames.of(new NamePaths(ofRun).groups(), MAX_GROUP_CHARS));
        texts.putAll(ShortNames.of(names, MAX_NAME_CHARS));
        return texts;
    }

    private static Map<String, @Nullable Object> hitch(
            RecordedDevice device, RecordedHitch hitch, PageFrames frames, Map<List<String>, Integer> stacks) {
        Map<String, @Nullable Object> items = new LinkedHashMap<>(JsonWriters.items(hitch));
        items.put("label", device.labelOf(hitch));
        items.put("wait", frames.waits.get(hitch.frame()));
        items.put("stack", stacks.computeIfAbsent(hitch.stack(), key -> stacks.size()));
        return items;
    }
}
