package io.gpupass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** A command that has run in this JVM. */
record Ran(int exit, String out, String err) {
    static Ran command(String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Cli.run(
                Path.of("gpupass.jar"),
                words,
                new Terminal(new PrintWriter(out), new PrintWriter(err), stream -> false));
        return new Ran(exit, out.toString(), err.toString());
    }

    String fine() {
        assertThat(exit).as(toString()).isZero();
        return out;
    }

    void refused(String... parts) {
        assertThat(exit).as(toString()).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).contains(parts).doesNotContain("Exception");
    }

    /** The JSON that it printed. Numbers are doubles. */
    Map<String, Object> json() {
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), fine())) {
            parser.nextToken();
            return object(read(parser));
        }
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> object(Object value) {
        return (Map<String, Object>) value;
    }

    static List<Map<String, Object>> objects(Object value) {
        return ((List<?>) value).stream().map(Ran::object).toList();
    }

    private static Object read(JsonParser parser) {
        if (parser.isExpectedStartObjectToken()) {
            Map<String, Object> object = new LinkedHashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                object.put(name, read(parser));
            }
            return object;
        }
        if (parser.isExpectedStartArrayToken()) {
            List<Object> list = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(read(parser));
            }
            return list;
        }
        return parser.currentToken().isNumeric() ? (Object) parser.getDoubleValue() : parser.getString();
    }
}
