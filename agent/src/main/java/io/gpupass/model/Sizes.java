package io.gpupass.model;

import java.util.Locale;

/** Writes numbers of bytes, with at least two significant digits. A kilobyte has 1,000 bytes. */
public final class Sizes {
    private Sizes() {}

    public static String mb(long bytes) {
        return decimal((double) bytes / 1e6, 1) + "MB";
    }

    public static String kb(double bytes) {
        return decimal(bytes / 1e3, 0) + "KB";
    }

    private static String decimal(double value, int decimals) {
        int needed = value == 0 ? 0 : 1 - (int) Math.floor(Math.log10(Math.abs(value)));
        return String.format(Locale.ROOT, "%." + Math.max(decimals, needed) + "f", value);
    }
}
