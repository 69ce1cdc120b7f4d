package io.gpupass.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a forked JVM printed. */
public record Output(String command, int exit, String stdout, String stderr) {
    public static final int STILL_RUNNING = -1;

    private static final String MESSAGE = "[GPU-PASS] ";
    private static final int SHOWN_CHARS = 6_000;
    private static final Pattern VALIDATION =
            Pattern.compile("Validation (Error|Warning|Performance Warning)|VUID-|SYNC-HAZARD");

    /** The periodic report lines. One that is not in the documented form fails the test. */
    public List<PassLine> passLines() {
        return lines("[GPU-PASS f#").stream().map(PassLine::parse).toList();
    }

    /** The agent's other messages, without their prefix. */
    public List<String> messages() {
        return lines(MESSAGE).stream()
                .map(line -> line.substring(MESSAGE.length()))
                .toList();
    }

    /** The messages in which the regular expression is found, in any letter case. */
    public List<String> messages(String regex) {
        return messages().stream()
                .filter(Pattern.compile(regex, Pattern.CASE_INSENSITIVE).asPredicate())
                .toList();
    }

    /** The lines of standard error that start with the prefix, such as {@code [GPU-HITCH}. */
    public List<String> lines(String prefix) {
        return stderr.lines().filter(line -> line.startsWith(prefix)).toList();
    }

    public List<String> validationMessages() {
        return Stream.concat(stdout.lines(), stderr.lines())
                .filter(VALIDATION.asPredicate())
                .toList();
    }

    /** What the host printed with {@code Facts.print}. */
    public String fact(String name) {
        String prefix = Facts.PREFIX + name + "=";
        return stdout.lines()
                .filter(line -> line.startsWith(prefix))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No fact " + name + " in " + this))
                .substring(prefix.length());
    }

    /** The main bean at the host's {@code Jmx.snapshot(tag)}. */
    public Bean bean(String tag) {
        Map<String, Bean> beans = beans(tag);
        assertThat(beans).as("beans at %s of %s", tag, this).containsKey(Jmx.BEAN);
        return beans.get(Jmx.BEAN);
    }

    /** All of the agent's beans, by object name. */
    public Map<String, Bean> beans(String tag) {
        return stdout.lines()
                .filter(line -> line.startsWith(Jmx.PREFIX))
                .map(line -> line.split(" ", 3))
                .filter(words -> words[2].equals(tag))
                .findFirst()
                .map(words -> Bean.decode(words[1]))
                .orElseThrow(() -> new AssertionError("No snapshot " + tag + " in " + this));
    }

    public Report totals(String tag) {
        return bean(tag).report("Totals");
    }

    @Override
    public String toString() {
        return command + "\n--- exit " + exit + ", stdout\n"
                + cut(stdout.replaceAll("(?m)^" + Jmx.PREFIX + "\\S+ ", Jmx.PREFIX)) + "--- stderr\n" + cut(stderr);
    }

    private static String cut(String text) {
        int half = SHOWN_CHARS / 2;
        return text.length() <= SHOWN_CHARS
                ? text
                : text.substring(0, half) + "\n...\n" + text.substring(text.length() - half);
    }
}
