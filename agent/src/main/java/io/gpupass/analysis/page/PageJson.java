package io.gpupass.analysis.page;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.NamePaths;
import io.gpupass.analysis.compare.ComparedPass;
import io.gpupass.analysis.flame.Flame;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.summary.Summary;
import io.gpupass.analysis.summary.SummaryJson;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Report;
import io.gpupass.model.Statistics;
import io.gpupass.support.ShortNames;
import io.gpupass.timing.stats.BoundRule;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Everything that the page knows apart from its frames. run.js describes each item. */
final class PageJson {
    private static final int MAX_NAME_CHARS = 32;
    private static final int MAX_GROUP_CHARS = 24;

    private PageJson() {}

    static String of(RecordedRun run, Summary summary, PageFrames frames, @Nullable PageBase base) throws IOException {
        RecordedDevice device = summary.device();
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonWriters.compact(text)) {
            json.writeStartObject();
            json.writeStringProperty("file", String.valueOf(run.path().getFileName()));
            json.writeStringProperty("description", device.title() + ", " + device.clock() + " clock");
            json.writeNumberProperty("stride", frames.stride);
            writeTexts(notes(run, summary, frames), json.writeName("notes"));
            writeTexts(frames.names(), json.writeName("names"));
            writeTexts(List.copyOf(new Statistics(0, 0, 0, 0, 0).byName().keySet()), json.writeName("counters"));
            writePaths(summary.report(), json);
            writeBoundCases(summary.report(), json);
            writeShortNames(frames.names(), base, json);
            writeHitches(device, frames.hitches(), json);
            SummaryJson.writeItems(summary, json.writeObjectPropertyStart("report"));
            json.writeEndObject();
            if (base != null) {
                base.write(json.writeObjectPropertyStart("base"));
                json.writeEndObject();
            }
            Flame flame = new Flame(run, summary);
            if (flame.hasDraws()) {
                json.writeStringProperty("flame", flame.html(null));
            }
            json.writeEndObject();
        }
        // With this character escaped, a label can neither end the script element nor open a comment.
        return text.toString().replace("<", "\\u003c");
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

    /** Writes each pass's name in the pieces that the flame graph gives a box each. The page's tree uses them too. */
    private static void writePaths(Report report, JsonGenerator json) {
        List<String> passes = report.entries().stream().map(Report.Entry::label).toList();
        NamePaths paths = new NamePaths(passes);
        json.writeArrayPropertyStart("paths");
        passes.forEach(pass -> writeTexts(paths.split(pass), json));
        json.writeEndArray();
    }

    private static void writeBoundCases(Report report, JsonGenerator json) {
        json.writeArrayPropertyStart("boundCases");
        for (BoundRule.Case one : BoundRule.cases(report.api().equals(DeviceInfo.DEFAULT_API))) {
            json.writeStartObject().writeStringProperty("bound", one.bound().text());
            json.writeArrayPropertyStart("conditions");
            for (BoundRule.Condition condition : one.conditions()) {
                json.writeStartObject().writeBooleanProperty("positive", condition.positive());
                json.writeObjectPropertyStart("weights");
                condition.weights().forEach((total, weight) -> json.writeNumberProperty(total.name(), weight));
                json.writeEndObject().writeEndObject();
            }
            json.writeEndArray().writeEndObject();
        }
        json.writeEndArray();
    }

    /** Writes pairs of a name and its short text: for passes, for parts, and for each path that a group could have. */
    private static void writeShortNames(List<String> ofRun, @Nullable PageBase base, JsonGenerator json) {
        List<String> names = new ArrayList<>(ofRun);
        if (base != null) {
            base.comparison().rows().stream().map(ComparedPass::label).forEach(names::add);
        }
        Map<String, String> texts = new TreeMap<>(ShortNames.of(new NamePaths(ofRun).groups(), MAX_GROUP_CHARS));
        texts.putAll(ShortNames.of(names, MAX_NAME_CHARS));
        json.writeArrayPropertyStart("shortNames");
        texts.forEach((name, text) -> writeTexts(List.of(name, text), json));
        json.writeEndArray();
    }

    /** Hitches often have the same stack, so each stack is written once. */
    private static void writeHitches(RecordedDevice device, Map<Long, RecordedHitch> hitches, JsonGenerator json) {
        Map<List<String>, Integer> stacks = new LinkedHashMap<>();
        json.writeArrayPropertyStart("hitches");
        hitches.forEach((frame, hitch) -> {
            json.writeStartObject();
            json.writeNumberProperty("frame", frame);
            json.writeNumberProperty("frameMs", Report.ms(hitch.frameNs()));
            json.writeNumberProperty("usualMs", Report.ms(hitch.usualNs()));
            json.writeStringProperty("cause", hitch.cause());
            json.writeStringProperty("label", labelOf(hitch, device));
            json.writeNumberProperty("causeMs", Report.ms(hitch.causeNs()));
            json.writeNumberProperty("stack", stacks.computeIfAbsent(hitch.stack(), key -> stacks.size()));
            json.writeEndObject();
        });
        json.writeEndArray();
        json.writeArrayPropertyStart("stacks");
        stacks.keySet().forEach(stack -> writeTexts(stack, json));
        json.writeEndArray();
    }

    /** Returns the final name of the pass that caused the hitch, or an empty text if the cause is not a pass. */
    private static String labelOf(RecordedHitch hitch, RecordedDevice device) {
        return device.causeOf(hitch).substring(hitch.cause().length()).replaceFirst("^ ", "");
    }

    static void writeTexts(List<String> texts, JsonGenerator json) {
        json.writeStartArray();
        texts.forEach(json::writeString);
        json.writeEndArray();
    }
}
