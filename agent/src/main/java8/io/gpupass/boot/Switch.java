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

    /** Shells, IDEs and word processors leave spaces and quotes around what people type. */
    private static String word(String value) {
        StringBuilder word = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            word.append(Character.isSpaceChar(c) || "\"'\u2018\u2019\u201c\u201d".indexOf(c) >= 0 ? ' ' : c);
        }
        return word.toString().trim().toLowerCase(Locale.ROOT);
    }
}
