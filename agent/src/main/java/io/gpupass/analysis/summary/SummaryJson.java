package io.gpupass.analysis.summary;

import io.gpupass.analysis.JsonWriters;
import java.io.Writer;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** {@code summary --format json}: the first device's report, with the others in {@code otherDevices}. */
public final class SummaryJson {
    private SummaryJson() {}

    public static void write(List<Summary> summaries, Writer out) {
        try (JsonGenerator json = JsonWriters.indented(out)) {
            json.writeStartObject();
            writeItems(summaries.get(0), json);
            json.writeArrayPropertyStart("otherDevices");
            for (Summary other : summaries.subList(1, summaries.size())) {
                json.writeStartObject();
                writeItems(other, json);
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    public static void writeItems(Summary summary, JsonGenerator json) {
        writeItems(summary.report(), json);
        writeItems(summary.rate(), json);
        writeItems(summary.apart(), json);
        json.writeNumberProperty("firstFrame", summary.device().firstFrame());
        json.writeStringProperty("driver", summary.device().driver());
        json.writeStringProperty("clock", summary.device().clock());
        json.writeNumberProperty("hitches", summary.device().hitchCount());
    }

    /** Writes every component of the record. The MXBean does the same, so the two always have the same items. */
    private static void writeItems(Record items, JsonGenerator json) {
        for (RecordComponent item : items.getClass().getRecordComponents()) {
            json.writeName(item.getName());
            try {
                writeValue(item.getAccessor().invoke(items), json);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(item.getName(), e);
            }
        }
    }

    private static void writeValue(Object value, JsonGenerator json) {
        if (value instanceof Record items) {
            json.writeStartObject();
            writeItems(items, json);
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            list.forEach(element -> writeValue(element, json));
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((key, element) -> writeValue(element, json.writeName(key.toString())));
            json.writeEndObject();
        } else if (value instanceof Double number) {
            json.writeNumber(number);
        } else if (value instanceof Number number) {
            json.writeNumber(number.longValue());
        } else {
            json.writeString(value.toString());
        }
    }
}
