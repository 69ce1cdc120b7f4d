package io.gpupass.analysis.page;

import io.gpupass.analysis.compare.ComparedPass;
import io.gpupass.analysis.compare.TimeComparison;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The run that {@code report --base} names, and what {@code compare} says of the change from it. */
public record PageBase(String file, TimeComparison comparison) {
    void write(JsonGenerator json) {
        json.writeStringProperty("file", file);
        writeRows("rows", comparison.rows(), json);
        writeRows("busyRows", comparison.busyRows(), json);
        PageJson.writeTexts(comparison.conclusions(), json.writeName("conclusions"));
        PageJson.writeTexts(comparison.warnings(), json.writeName("warnings"));
    }

    private static void writeRows(String name, List<ComparedPass> rows, JsonGenerator json) {
        json.writeArrayPropertyStart(name);
        for (ComparedPass row : rows) {
            json.writeStartObject();
            json.writeStringProperty("label", row.label());
            json.writeStringProperty("verdict", row.verdict().text());
            writeIfKnown("baseMs", row.baseMs(), json);
            writeIfKnown("newMs", row.newMs(), json);
            if (row.isJudged()) {
                writeIfKnown("fraction", row.fraction(), json);
                writeIfKnown("noise", row.noise(), json);
            }
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeIfKnown(String name, double value, JsonGenerator json) {
        if (Double.isFinite(value)) {
            json.writeNumberProperty(name, value);
        }
    }
}
