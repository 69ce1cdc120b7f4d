package io.gpupass.naming.rules;

import java.lang.reflect.Modifier;
import java.util.List;

/** Relates the names in class files to those in the source, which are what reports show and users write. */
final class SourceNames {
    private static final List<String> ADDED_BY_COMPILERS = List.of(".", ".Companion", ".DefaultImpls", "Kt");

    private SourceNames() {}

    /** Kotlin calls an internal function {@code draw$module}, and one that takes a value class {@code draw-x3F}. */
    static String ofMethod(String name, int access) {
        int cut = name.indexOf('-');
        if (cut < 0 && Modifier.isPublic(access)) {
            cut = name.indexOf('$');
        }
        return cut > 0 ? name.substring(0, cut) : name;
    }

    /** Returns a name such as {@code a/Renderer$Tiles} as {@code a.Renderer.Tiles}. */
    static String ofClass(String internalName) {
        return internalName.replace('/', '.').replace('$', '.');
    }

    /**
     * Returns true if {@code written} is the class's full name, or an end of it. An anonymous class, and what Kotlin
     * makes of a companion or of a file, also go by the name of what is around them.
     */
    static boolean isClass(String written, String internalName) {
        String name = ofClass(internalName);
        while (!name.equals(written) && !name.endsWith(".".concat(written))) {
            String shorter = shorten(name);
            if (shorter.equals(name)) {
                return false;
            }
            name = shorter;
        }
        return true;
    }

    /** Takes off one of those endings, or a digit of the number in {@code A.1} or {@code A.1Local}. */
    private static String shorten(String name) {
        for (String ending : ADDED_BY_COMPILERS) {
            if (name.endsWith(ending)) {
                return name.substring(0, name.length() - ending.length());
            }
        }
        int last = name.lastIndexOf('.') + 1;
        return last > 0 && Character.isDigit(name.charAt(last))
                ? new StringBuilder(name).deleteCharAt(last).toString()
                : name;
    }
}
