package io.gpupass.options;

import io.gpupass.support.SafeText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds each option's text, in the arguments or else in its variable, and collects the warnings. */
final class Settings {
    private static final List<String> KEYS = List.of(
            "interval",
            "queries",
            "slots",
            "frame",
            "logback",
            "skip",
            "stats",
            "detail",
            "record",
            "name",
            "tag",
            "batch",
            "engine",
            "draws",
            "cpu",
            "memory");
    private static final String VARIABLE_PREFIX = "GPU_PASS_";

    // The entry point has read the switch already, in either of its forms.
    private static final String SWITCH_KEY = "timing";
    private static final String SWITCH_OPTION = "on";

    private static final int MAX_ECHO_CHARS = 120;

    private final Map<String, Setting> byKey = new HashMap<>();

    /** What is wrong with the options, for a caller that refuses them. */
    final List<String> causes = new ArrayList<>();

    /** The same mistakes, each with what the agent does instead. */
    final List<String> warnings = new ArrayList<>();

    /** An option as the user wrote it. */
    final class Setting {
        /** The value has no spaces or quotes around it. It is empty if the key stood alone. */
        final String value;

        private final String written;

        private Setting(String written, String value) {
            this.written = written;
            this.value = value;
        }

        String word() {
            return value.toLowerCase(Locale.ROOT);
        }

        /** Returns true if a space or a semicolon stands for a comma, as in {@code record=run.jfr draws=on}. */
        boolean runsIntoNextOption() {
            String afterFileName = ".*\\.(jfr|xml)[\\s;][^/\\\\]*";
            return word().matches(afterFileName) || word().matches(".*[\\s;](" + String.join("|", KEYS) + ")\\s*=.*");
        }

        void reject(String accepted, String instead) {
            String cause = echo(written) + " is not understood: use " + accepted + ".";
            mistake(cause, cause + " Using " + instead + ".");
        }

        void rejectWithout(String option) {
            String cause = echo(written) + " has no effect without " + option + ".";
            mistake(cause, cause);
        }

        void rejectRule(String rule, String accepted) {
            String cause = "The rule \"" + echo(rule) + "\" is not understood: use " + accepted + ".";
            mistake(cause, cause + " It is ignored.");
        }
    }

    Settings(String agentArguments, Map<String, String> environment) {
        readArguments(agentArguments);
        readVariables(environment);
    }

    private void readArguments(String agentArguments) {
        String hint = "";
        for (String piece : pieces(agentArguments)) {
            String argument = bare(piece);
            if (argument.isEmpty()) {
                continue;
            }
            int equals = argument.indexOf('=');
            String key =
                    bare(equals < 0 ? argument : argument.substring(0, equals)).toLowerCase(Locale.ROOT);
            if (KEYS.contains(key)) {
                String value = equals < 0 ? "" : bare(argument.substring(equals + 1));
                Setting earlier = holdsRules(key) ? byKey.get(key) : null;
                byKey.put(key, new Setting(argument, earlier == null ? value : earlier.value + ";" + value));
            } else if (!key.equals(SWITCH_OPTION)) {
                String known = "The options are " + SWITCH_OPTION + ", " + String.join(", ", KEYS) + ".";
                unknown("The option " + echo(argument), known, hint);
            }
            hint = hintAfter(key);
        }
    }

    /** Explains an unknown option that is probably the rest of the one before it. */
    private static String hintAfter(String key) {
        if (key.equals("logback") || key.equals("record")) {
            return " A path with a comma goes in GPU_PASS_LOGBACK or GPU_PASS_RECORD.";
        }
        return holdsRules(key) ? " Rules are separated by ; and not by commas." : "";
    }

    /** Such an option may be given several times, and its rules add up. */
    private static boolean holdsRules(String key) {
        return key.equals("name") || key.equals("tag") || key.equals("batch");
    }

    /** Splits at commas, except between two digits and in a rule's parameter list. */
    private static List<String> pieces(String text) {
        List<String> pieces = new ArrayList<>();
        int from = 0;
        for (int comma = text.indexOf(','); comma >= 0; comma = text.indexOf(',', comma + 1)) {
            if (!isInValue(text.substring(from, comma), text.substring(comma + 1))) {
                pieces.add(text.substring(from, comma));
                from = comma + 1;
            }
        }
        pieces.add(text.substring(from));
        return pieces;
    }

    /**
     * An IDE copies an overloaded method as {@code Graph.run(Node, int)}, which is one faulty rule and not two. Sound
     * options reach no regular expression, whose first use would delay the program's start.
     */
    private static boolean isInValue(String before, String after) {
        boolean inNumber = !before.isEmpty()
                && !after.isEmpty()
                && Character.isDigit(before.charAt(before.length() - 1))
                && Character.isDigit(after.charAt(0));
        return inNumber
                || (before.contains("(")
                        && before.matches("(?i)\\W*(name|tag|batch|frame)\\W*=.*\\([^)]*")
                        && after.matches("[^=]*\\).*"));
    }

    /** Reads the variables in the order of their names, so that of two spellings the one in capitals wins. An argument wins over both. */
    private void readVariables(Map<String, String> environment) {
        for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
            String name = variable.getKey();
            if (!name.regionMatches(true, 0, VARIABLE_PREFIX, 0, VARIABLE_PREFIX.length())) {
                continue;
            }
            String key = bare(name.substring(VARIABLE_PREFIX.length())).toLowerCase(Locale.ROOT);
            String value = bare(variable.getValue());
            if (value.isEmpty() || key.equals(SWITCH_KEY)) {
                continue;
            }
            if (KEYS.contains(key)) {
                byKey.putIfAbsent(key, new Setting(String.join("=", name, value), value));
            } else {
                unknown(
                        "The variable " + echo(name),
                        "The variables are "
                                + VARIABLE_PREFIX + " followed by TIMING, "
                                + String.join(", ", KEYS).toUpperCase(Locale.ROOT) + ".",
                        "");
            }
        }
    }

    @Nullable
    Setting get(String key) {
        return byKey.get(key);
    }

    Map<String, String> given() {
        Map<String, String> values = new TreeMap<>();
        byKey.forEach((key, setting) -> values.put(key, setting.value));
        return values;
    }

    private void mistake(String cause, String warning) {
        causes.add(cause);
        warnings.add(warning);
    }

    private void unknown(String subject, String known, String hint) {
        mistake(subject + " is unknown. " + known, subject + " is unknown and ignored. " + known + hint);
    }

    /** Shells, IDEs and word processors leave spaces and quotes around what people type. */
    static String bare(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isPadding(text.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || "\"'\u2018\u2019\u201c\u201d".indexOf(c) >= 0;
    }

    private static String echo(String text) {
        String cut = text.length() > MAX_ECHO_CHARS ? text.substring(0, MAX_ECHO_CHARS) + "..." : text;
        return SafeText.oneLine(cut, '?');
    }
}
