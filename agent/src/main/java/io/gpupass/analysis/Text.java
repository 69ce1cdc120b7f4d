package io.gpupass.analysis;

import io.gpupass.support.SafeText;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and foreign text as the commands print them, the same in every locale. */
public final class Text {
    private static final int MAX_DECIMALS = 6;

    private Text() {}

    /** A recording may come from anyone, so its text is not trusted with a terminal. */
    public static String line(@Nullable String text) {
        return text == null ? "" : SafeText.oneLine(text, '?');
    }

    public static String ms(double ms) {
        return decimal(ms, 3);
    }

    /** With more decimals where two significant digits need them. */
    public static String decimal(double value, int decimals) {
        int needed = value > 0 ? Math.min(MAX_DECIMALS, 1 - (int) Math.floor(Math.log10(value))) : 0;
        return String.format(Locale.ROOT, "%." + Math.max(decimals, needed) + "f", value);
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String one, String many) {
        return count(count) + " " + (count == 1 ? one : many);
    }

    public static String percent(double fraction) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * fraction);
    }
}
