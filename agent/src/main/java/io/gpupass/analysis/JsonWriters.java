package io.gpupass.analysis;

import java.io.StringWriter;
import java.io.Writer;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes values as JSON. The generators leave their writer open when they are closed. */
public final class JsonWriters {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    private JsonWriters() {}

    public static JsonGenerator compact(Writer out) {
        return FACTORY.createGenerator(ObjectWriteContext.empty(), out);
    }

    public static JsonGenerator indented(Writer out) {
        Separators separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        ObjectWriteContext context = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter(separators).withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
            }
        };
        return FACTORY.createGenerator(context, out);
    }

    /** Returns JSON for a script element. With {@code <} escaped, a label can neither end that nor open a comment. */
    public static String forScript(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = compact(text)) {
            write(value, json);
        }
        return text.toString().replace("<", "\\u003c");
    }

    /** A record or a map becomes an object, without what is null or not a number. A collection becomes an array. */
    public static void write(Object value, JsonGenerator json) {
        if (value instanceof Record record) {
            write(items(record), json);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            map.forEach((key, item) -> {
                if (item != null && !(item instanceof Double number && !Double.isFinite(number))) {
                    write(item, json.writeName(key.toString()));
                }
            });
            json.writeEndObject();
        } else if (value instanceof Collection<?> elements) {
            json.writeStartArray();
            elements.forEach(element -> write(element, json));
            json.writeEndArray();
        } else if (value instanceof Double number) {
            json.writeNumber(number);
        } else if (value instanceof Number number) {
            json.writeNumber(number.longValue());
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else {
            json.writeString(value instanceof Enum<?> word ? word.name().toLowerCase(Locale.ROOT) : value.toString());
        }
    }

    /** Returns the components of the records by name, in order. */
    public static Map<String, Object> items(Record... records) {
        Map<String, Object> items = new LinkedHashMap<>();
        for (Record record : records) {
            for (RecordComponent item : record.getClass().getRecordComponents()) {
                try {
                    Method accessor = item.getAccessor();
                    accessor.setAccessible(true);
                    items.put(item.getName(), accessor.invoke(record));
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(item.getName(), e);
                }
            }
        }
        return items;
    }
}
