package io.gpupass.naming.rules;

import io.gpupass.options.Rule;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The resource file of one engine. Each line is a {@code #} comment, or has the form {@code key=value}.
 *
 * @param rules from {@code name=}, {@code tag=}, {@code batch=} and {@code within=}. The last names a method. The rule on the next line applies only while that runs, and its tag ends with it.
 * @param skip from {@code skip=}: the prefixes of the engine's classes, which are not the program's own code
 */
record EngineRules(List<Rule> rules, List<String> skip) {
    static EngineRules read(String engine) {
        List<Rule> rules = new ArrayList<>();

        List<String> skip = new ArrayList<>();
        for (String untrimmed : text(engine).split("\n", -1)) {
            String line = untrimmed.strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            int equals = line.indexOf('=');
            String value = line.substring(equals + 1);
            switch (line.substring(0, equals + 1)) {
                case "name=" -> rules.add(Rule.parse(Rule.Use.NAME, value));
                case "tag=" -> rules.add(Rule.parse(Rule.Use.TAG, value));
                case "batch=" -> rules.add(Rule.parse(Rule.Use.BATCH, value));
                case "within=" -> rules.add(Rule.parse(Rule.Use.WITHIN, value));
                case "skip=" -> skip.add(value);
                default -> throw new IllegalStateException(engine + ".rules has an unknown line: " + line);
            }
        }
        return new EngineRules(rules, skip);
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
