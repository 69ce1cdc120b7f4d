package io.gpupass.options;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked for.
 *
 * @param queries even, from 2 to {@link #MAX_QUERIES}
 * @param slots from 1 to {@link #MAX_SLOTS}
 * @param rules those of {@code name=}, {@code tag=}, {@code batch=} and {@code frame=}, in the order in which they were written
 * @param engines those whose rules apply if the program uses them: all by default, else one or none
 * @param warnings one line for each key or value that was not understood
 */
public record Options(
        Interval interval,
        int queries,
        int slots,
        FrameEnd frame,
        @Nullable Path logback,
        List<String> skip,
        boolean stats,
        boolean detail,
        @Nullable Path record,
        List<Rule> rules,
        List<Engine> engines,
        boolean draws,
        boolean cpu,
        boolean memory,
        List<String> warnings) {
    public static final int MAX_QUERIES = 32_768;
    public static final int MAX_SLOTS = 1_024;

    /** Returns true if the program's calls are counted. */
    public boolean counts() {
        return cpu || stats || draws;
    }

    /** Never fails: what is not understood becomes a warning and takes its default. */
    public static Options parse(String agentArguments, Map<String, String> environment) {
        return parse(new Settings(agentArguments, environment));
    }

    /** Returns what {@link #parse} would warn of, in words that do not promise a default. */
    public static List<String> mistakes(String agentArguments, Map<String, String> environment) {
        Settings settings = new Settings(agentArguments, environment);
        parse(settings);
        return settings.causes;
    }

    private static Options parse(Settings settings) {
        boolean draws = Values.flag(settings.get("draws"));
        List<Rule> rules = new ArrayList<>();
        Values.addRules(settings.get("name"), Rule.Use.NAME, true, rules);
        Values.addRules(settings.get("tag"), Rule.Use.TAG, draws, rules);
        Values.addRules(settings.get("batch"), Rule.Use.BATCH, draws, rules);
        FrameEnd frame = Values.frameEnd(settings.get("frame"), rules);
        return new Options(
                Values.interval(settings.get("interval"), 60),
                Values.count(settings.get("queries"), 2, MAX_QUERIES, 512),
                Values.count(settings.get("slots"), 1, MAX_SLOTS, 4),
                frame,
                Values.path(settings.get("logback")),
                Values.prefixes(settings.get("skip")),
                Values.flag(settings.get("stats")),
                Values.flag(settings.get("detail")),
                Values.path(settings.get("record")),
                List.copyOf(rules),
                Values.engines(settings.get("engine")),
                draws,
                Values.flag(settings.get("cpu")),
                Values.flag(settings.get("memory")),
                List.copyOf(settings.warnings));
    }

    /** Returns a new map with the text of each option that an argument or a variable gives. */
    public static Map<String, String> given(String agentArguments, Map<String, String> environment) {
        return new Settings(agentArguments, environment).given();
    }

    /** Returns true if a path, as it was typed, ends in a separator. */
    public static boolean namesFolder(String path) {
        return path.endsWith("/") || path.endsWith(File.separator);
    }
}
