package io.gpupass.analysis.read;

import io.gpupass.support.SafeText;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats numbers and the user's text for the commands' output, in the same way in every locale. */
public final class Printed {
    private static final int MAX_DECIMALS = 6;

    private Printed() {}

    /** Replaces control characters. A recording may come from anyone, and must not control the terminal. */
    public static String line(@Nullable String text) {
        return text == null ? "" : SafeText.oneLine(text, '?');
    }

    public static String ms(double ms) {
        return decimal(ms, 3);
    }

    /** Uses more decimals than asked for if the value needs them to show two significant digits. */
    public static String decimal(double value, int decimals) {
        int needed = value > 0 ? Math.min(MAX_DECIMALS, 1 - (int) Math.floor(Math.log10(value))) : 0;
        return String.format(Locale.ROOT, "%." + Math.max(decimals, needed) + "f", value);
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String count(long count, String one, String many) {
        return count(count) + " " + (count == 1 ? one : many);
    }

    public static String percent(double fraction) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * fraction);
    }
}
