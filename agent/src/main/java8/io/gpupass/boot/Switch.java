package io.gpupass.boot;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code GPU_PASS_TIMING} or the option {@code on} says. */
enum Switch {
    ON,
    OFF,
    UNKNOWN;

    static final String VARIABLE = "GPU_PASS_TIMING";

    static final String OPTION = "on";

    /** Returns the value of the last option {@code on} among the agent's arguments, or null. Alone it means on. */
    static @Nullable String option(@Nullable String arguments) {
        String value = null;
        for (String argument : String.valueOf(arguments).split(",", -1)) {
            String[] sides = argument.split("=", 2);
            // "on draws=on" lacks a comma. The agent must start to be able to say so.
            if (word(sides[0]).split(" ", -1)[0].equals(OPTION)) {
                value = sides.length == 2 && word(sides[0]).equals(OPTION) ? sides[1] : "1";
            }
        }
        return value;
    }

    static boolean isUnset(@Nullable String value) {
        return value == null || word(value).isEmpty();
    }

    static Switch parse(@Nullable String value) {
        String word = value == null ? "" : word(value);
        if (Arrays.asList("1", "true", "on", "yes").contains(word)) {
            return ON;
        }
        return Arrays.asList("", "0", "false", "off", "no").contains(word) ? OFF : UNKNOWN;
    }

    private static String word(String value) {
        int from = 0;
        int to = value.length();
        while (from < to && isPadding(value.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(value.charAt(to - 1))) {
            to--;
        }
        return value.substring(from, to).toLowerCase(Locale.ROOT);
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || "\"'\u2018\u2019\u201c\u201d".indexOf(c) >= 0;
    }
}
