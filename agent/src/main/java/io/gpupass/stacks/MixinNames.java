package io.gpupass.stacks;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Reads the names of methods that mods add to a game's classes with Mixin. The names of ordinary methods and lambdas do not
 * reach a regular expression, whose first use would stall a host thread.
 */
final class MixinNames {
    /** A piece of at least this many hexadecimal digits is a hash, as in the name of a serializable lambda. */
    private static final int HASH_CHARS = 6;

    private MixinNames() {}

    /**
     * Removes what depends on the run or on the other mods. {@code handler$zbd000$iris$render} becomes {@code
     * iris$render}, and {@code md3f09c1$iris$lambda$render$0$2} becomes {@code iris$lambda$render$0}.
     */
    static String stable(String method) {
        String[] pieces = method.split("\\$", 3);
        if (pieces.length < 3 || pieces[0].equals("lambda")) {
            return method;
        }
        if (pieces[0].startsWith("md") && pieces[0].matches("md\\p{XDigit}{6}")) {
            return method.substring(pieces[0].length() + 1, method.lastIndexOf('$'));
        }
        // The mixin's number is written in letters, and the handler's in hexadecimal digits.
        boolean handler = pieces[1].matches("[a-pz]{3,4}\\d\\p{XDigit}{2}");
        return handler ? pieces[2] : method;
    }

    /** Returns {@code mod$method} for such a name, also for a lambda in that method, or else an empty text. */
    static String withMod(String method) {
        Set<String> words = new LinkedHashSet<>();
        for (String piece : method.split("\\$", -1)) {
            if (!piece.equals("lambda") && !isNumber(piece, method.startsWith("lambda$"))) {
                words.add(piece);
            }
        }
        return words.size() > 1 ? String.join("$", words) : "";
    }

    private static boolean isNumber(String piece, boolean mayBeHash) {
        int radix = mayBeHash && piece.length() >= HASH_CHARS ? 16 : 10;
        for (int i = 0; i < piece.length(); i++) {
            if (Character.digit(piece.charAt(i), radix) < 0) {
                return false;
            }
        }
        return true;
    }
}
