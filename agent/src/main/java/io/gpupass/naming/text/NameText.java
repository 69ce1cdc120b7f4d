package io.gpupass.naming.text;

import io.gpupass.support.SafeText;

/** The rules that the text of every name obeys. */
public final class NameText {
    public static final int MAX_CHARACTERS = 256;

    /** The name of everything that comes after a limit has been reached. */
    public static final String OTHER = "<other>";

    private NameText() {}

    /** Cuts the text to the limit, and replaces what would break a log line or drive a terminal. */
    public static String oneLine(String text) {
        int length = Math.min(text.length(), MAX_CHARACTERS);
        if (length > 0 && Character.isHighSurrogate(text.charAt(length - 1))) {
            length--;
        }
        return SafeText.oneLine(text.substring(0, length), '_')
                .replace('|', '_')
                .strip();
    }
}
