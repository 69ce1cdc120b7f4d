package io.gpupass.analysis.page;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.summary.Summary;
import io.gpupass.analysis.summary.SummaryJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JsonGenerator;

/** {@code report}: one HTML file that holds its data, style and scripts. */
public final class ReportPage {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    private ReportPage() {}

    public static void write(RecordedRun run, RecordedDevice device, Writer out) throws IOException {
        PageFrames frames = new PageFrames(device);
        Summary summary = Summary.of(run, frames).stream()
                .filter(one -> one.device().number() == device.number())
                .findFirst()
                .orElseThrow(
                        () -> new BadRecording(run.path(), "no whole frame of device " + device.number() + " in it"));
        String packed = frames.finish();
        Map<String, String> pieces = Map.of(
                "styles", resources(UPLOT + "dist/uPlot.min.css", "report.css"),
                "scripts",
                        resources(
                                UPLOT + "dist/uPlot.iife.min.js",
                                "data.js",
                                "chart.js",
                                "timeline.js",
                                "table.js",
                                "page.js"),
                "licence", resources(UPLOT + "LICENSE"),
                "frames", packed,
                "run", describe(run, summary, frames));
        // The template is split before anything is filled in, so a label that contains @@ is not taken for a marker.
        String[] template = resources("report.html").split("@@", -1);
        for (int i = 0; i < template.length; i++) {
            out.write(i % 2 == 0 ? template[i] : Objects.requireNonNull(pieces.get(template[i])));
        }
    }

    private static String describe(RecordedRun run, Summary summary, PageFrames frames) {
        RecordedDevice device = summary.device();
        List<String> notes = summary.notes(run);
        if (frames.stride > 1) {
            notes.add("The run is long, so the chart holds the slowest of every " + frames.stride
                    + " frames. The figures and the table cover them all.");
        }
        if (run.devices().size() > 1) {
            notes.add("This is device " + device.number() + " of " + run.deviceNumbers()
                    + ". Choose another with --device.");
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonWriters.compact(text)) {
            json.writeStartObject();
            json.writeStringProperty("file", String.valueOf(run.path().getFileName()));
            json.writeStringProperty("description", device.title() + ", " + device.clock() + " clock");
            writeList("notes", notes, json);
            writeList("names", frames.names(), json);
            SummaryJson.writeItems(summary, json.writeObjectPropertyStart("report"));
            json.writeEndObject().writeEndObject();
        }
        // With this character escaped, a label can neither end the script element nor open a comment.
        return text.toString().replace("<", "\\u003c");
    }

    private static void writeList(String name, List<String> texts, JsonGenerator json) {
        json.writeArrayPropertyStart(name);
        texts.forEach(json::writeString);
        json.writeEndArray();
    }

    private static String resources(String... names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            try (InputStream in = Objects.requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
                text.append(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                        .append('\n');
            }
        }
        return text.toString();
    }
}
