package io.gpupass.options;

import io.gpupass.support.Numbers;
import java.util.ArrayList;
import java.util.List;

/**
 * A method of the program, and where in its objects a text is to be found.
 *
 * @param written the rule as messages quote it
 * @param type a full or simple class name, with a dot before each nested class
 * @param start {@link #NO_VALUE}, {@link #THIS} or the index of an argument
 * @param steps the fields or getters that lead from the start to the text
 */
public record Rule(Use use, String written, String type, String method, int start, List<String> steps) {
    // These have the same values as in the probes that are woven for the rule.
    public static final int NO_VALUE = -2;
    public static final int THIS = -1;

    /** What a call of the method does. */
    public enum Use {
        NAME,
        TAG,
        BATCH,
        /** Only the file of an engine has such a rule. It limits the rule after it to the calls of its method, and the tag ends with them. */
        WITHIN,
        /** Only an engine has these two. A pass that begins between them belongs to the code that opened the batch. */
        OPEN,
        CLOSE,
        FRAME
    }

    /**
     * Reads {@code Class.method} or {@code Class.method:VALUE}. It also takes the forms that IDEs copy, such as
     * {@code a.B#draw()} and {@code B::draw}.
     *
     * @throws IllegalArgumentException with what is accepted in place of the faulty part
     */
    public static Rule parse(Use use, String written) {
        String text = written.replace("::", ".").replace('#', '.').replace("()", "");
        int colon = text.indexOf(':');
        List<String> place = words((colon < 0 ? text : text.substring(0, colon)).replace('/', '.'));
        if (place.size() < 2) {
            throw new IllegalArgumentException("Class.method or Class.method:VALUE, without a parameter list");
        }
        String type = String.join(".", place.subList(0, place.size() - 1)).replace('$', '.');
        String method = place.get(place.size() - 1);
        if (colon < 0) {
            return new Rule(use, written, type, method, NO_VALUE, List.of());
        }
        if (use == Use.BATCH || use == Use.FRAME) {
            throw new IllegalArgumentException("Class.method, without a value");
        }
        List<String> value = words(text.substring(colon + 1));
        int start = value.isEmpty() ? NO_VALUE : start(value.get(0));
        if (start == NO_VALUE) {
            throw new IllegalArgumentException(
                    "a value that starts at this, arg0, arg1 and so on, and follows names, as in arg0.mesh.name");
        }
        return new Rule(use, written, type, method, start, List.copyOf(value.subList(1, value.size())));
    }

    /** Returns {@code Class.method}, which is also the text of a rule without a value. */
    public String place() {
        return type + "." + method;
    }

    private static int start(String word) {
        if (word.equals("this")) {
            return THIS;
        }
        return word.length() <= "arg255".length()
                        && Numbers.fold(word, Numbers.ALL).equals("arg#")
                ? Integer.parseInt(word.substring("arg".length()))
                : NO_VALUE;
    }

    /** Returns the identifiers between the dots, or nothing if one of the pieces is no identifier. */
    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (String piece : text.split("\\.", -1)) {
            String word = Settings.bare(piece);
            boolean isIdentifier = !word.isEmpty();
            for (int at = 0; at < word.length(); at = word.offsetByCodePoints(at, 1)) {
                isIdentifier &= Character.isJavaIdentifierPart(word.codePointAt(at))
                        && !Character.isISOControl(word.charAt(at));
            }
            if (!isIdentifier) {
                return List.of();
            }
            words.add(word);
        }
        return words;
    }
}
