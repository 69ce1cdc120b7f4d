package io.gpupass.support;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds the numbers in a name, such as {@code 12}, {@code 0.25} or {@code 1,024}. A mask selects some of them: bit 0
 * stands for the first. Numbers after the 32nd are plain text.
 */
public final class Numbers {
    public static final int NONE = 0;
    public static final int ALL = -1;

    static final long EMPTY_HASH = 0xCBF29CE484222325L;

    /** Stands for a number in a hash. No text contains it. */
    static final char BLANK = 0;

    private Numbers() {}

    public static List<String> in(String text) {
        List<String> numbers = new ArrayList<>(1);
        for (int from = 0; from < text.length() && numbers.size() < Integer.SIZE; from++) {
            int to = from;
            while (to < text.length()
                    && isInNumber(to > from, text.charAt(to), to + 1 < text.length() ? text.charAt(to + 1) : 0)) {
                to++;
            }
            if (to > from) {
                numbers.add(text.substring(from, to));
                from = to;
            }
        }
        return numbers;
    }

    /** Replaces the selected numbers by {@code #}. */
    public static String fold(String text, int mask) {
        return replace(text, mask, '#');
    }

    /** Does for a Java text what {@link NativeText#hash(long, long, int)} does. It allocates only if the mask selects any. */
    public static long hash(String text, int mask) {
        String blanked = replace(text, mask, BLANK);
        long hash = EMPTY_HASH;
        for (int i = 0; i < blanked.length(); i++) {
            hash = hashNext(hash, blanked.charAt(i));
        }
        return hash;
    }

    static long hashNext(long hash, int character) {
        return (hash ^ character) * 0x100000001B3L;
    }

    /** Returns true for a digit, and for a point or comma between two digits. */
    static boolean isInNumber(boolean afterNumber, int character, int next) {
        return isDigit(character) || (afterNumber && (character == '.' || character == ',') && isDigit(next));
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private static String replace(String text, int mask, char by) {
        if (mask == NONE) {
            return text;
        }
        StringBuilder result = new StringBuilder(text.length());
        List<String> numbers = in(text);
        int from = 0;
        for (int i = 0; i < numbers.size(); i++) {
            int at = text.indexOf(numbers.get(i), from);
            result.append(text, from, at).append((mask & 1 << i) != 0 ? String.valueOf(by) : numbers.get(i));
            from = at + numbers.get(i).length();
        }
        return result.append(text, from, text.length()).toString();
    }
}
