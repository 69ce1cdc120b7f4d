package io.gpupass.support;

/** The rules that the text of every name obeys. */
public final class NameText {
    public static final int MAX_CHARACTERS = 256;

    /** The name of everything that comes after a limit has been reached. */
    public static final String OTHER = "<other>";

    /** A text that is cut keeps this much of its start. The rest of the room goes to its end, which tells more. */
    private static final int KEPT_AT_START = 64;

    private static final String GAP = "...";

    private NameText() {}

    /** Replaces what would break a log line or drive a terminal, and cuts out the middle of a text that is too long. */
    public static String oneLine(String text) {
        String clean = SafeText.oneLine(text, '_').replace('|', '_').strip();
        if (clean.length() <= MAX_CHARACTERS) {
            return clean;
        }
        int from = KEPT_AT_START;
        int to = clean.length() - (MAX_CHARACTERS - KEPT_AT_START - GAP.length());
        from -= Character.isLowSurrogate(clean.charAt(from)) ? 1 : 0;
        to += Character.isLowSurrogate(clean.charAt(to)) ? 1 : 0;
        return clean.substring(0, from) + GAP + clean.substring(to);
    }

    /** Returns true if {@link #oneLine} may have cut this text. */
    public static boolean mayBeCut(String text) {
        return text.length() >= MAX_CHARACTERS - 2;
    }
}
