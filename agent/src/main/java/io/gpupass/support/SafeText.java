package io.gpupass.support;

/**
 * Labels, paths and exceptions may hold anything, and must stay one line of text. Host threads call this, so it uses no
 * regular expression.
 */
public final class SafeText {
    private static final int MAX_FAULT_CHARS = 256;

    private SafeText() {}

    /** Replaces controls, line breaks, halves of a character, and the marks that reverse the text after them. */
    public static String oneLine(String text, char replacement) {
        StringBuilder line = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            line.appendCodePoint(isUnsafe(point) ? replacement : point);
            at += Character.charCount(point);
        }
        return line.toString();
    }

    /** What the user is told when the agent itself has thrown. */
    public static String fault(Throwable fault) {
        StackTraceElement[] stack = fault.getStackTrace();
        String what = fault.toString();
        return oneLine(
                "Timing has stopped after a fault in the agent, and the program runs on: "
                        + what.substring(0, Math.min(what.length(), MAX_FAULT_CHARS))
                        + (stack.length > 0 ? " at " + stack[0] : ""),
                ' ');
    }

    private static boolean isUnsafe(int point) {
        return Character.isISOControl(point)
                || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)
                || (point >= 0x2028 && point <= 0x202E)
                || (point >= 0x2066 && point <= 0x2069);
    }
}
