package io.gpupass.naming.rules;

import io.gpupass.options.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The resource file of one engine. Each line is a {@code #} comment, {@code name=RULE}, {@code tag=RULE}, or
 * {@code class=} and a class by which the engine is recognised.
 *
 * @param classes full names, as {@link Class#getName} gives them
 */
record EngineRules(List<String> classes, List<Rule> rules) {
    static EngineRules read(String engine) {
        List<String> classes = new ArrayList<>();
        List<Rule> rules = new ArrayList<>();
        for (String untrimmed : text(engine).split("\n", -1)) {
            String line = untrimmed.strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            int equals = line.indexOf('=');
            String value = line.substring(equals + 1);
            switch (line.substring(0, equals + 1)) {
                case "class=" -> classes.add(value);
                case "name=" -> rules.add(Rule.parse(Rule.Use.NAME, value));
                case "tag=" -> rules.add(Rule.parse(Rule.Use.TAG, value));
                default -> throw new IllegalStateException(engine + ".rules has an unknown line: " + line);
            }
        }
        return new EngineRules(classes, rules);
    }

    private static String text(String engine) {
        try (InputStream in = EngineRules.class.getResourceAsStream(engine + ".rules")) {
            if (in == null) {
                throw new IllegalStateException("the jar has no " + engine + ".rules");
            }
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
