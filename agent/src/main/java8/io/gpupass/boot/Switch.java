package io.gpupass.boot;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code GPU_PASS_TIMING} says. */
enum Switch {
    ON,
    OFF,
    UNKNOWN;

    static final String VARIABLE = "GPU_PASS_TIMING";

    static Switch parse(@Nullable String value) {
        if (value == null) {
            return OFF;
        }
        int from = 0;
        int to = value.length();
        while (from < to && isPadding(value.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(value.charAt(to - 1))) {
            to--;
        }
        String word = value.substring(from, to).toLowerCase(Locale.ROOT);
        if (Arrays.asList("1", "true", "on", "yes").contains(word)) {
            return ON;
        }
        return Arrays.asList("", "0", "false", "off", "no").contains(word) ? OFF : UNKNOWN;
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || "\"'\u2018\u2019\u201c\u201d".indexOf(c) >= 0;
    }
}
