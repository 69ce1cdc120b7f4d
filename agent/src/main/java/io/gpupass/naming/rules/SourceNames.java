package io.gpupass.naming.rules;

import java.lang.reflect.Modifier;

/** Relates the names in class files to those in the source, which are what reports show and users write. */
final class SourceNames {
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
            int dot = name.lastIndexOf('.');
            String last = name.substring(dot + 1);
            int digits = 0;
            while (digits < last.length() && Character.isDigit(last.charAt(digits))) {
                digits++;
            }
            if (dot > 0 && (digits == last.length() || last.equals("Companion") || last.equals("DefaultImpls"))) {
                name = name.substring(0, dot);
            } else if (digits > 0) {
                name = name.substring(0, dot + 1).concat(last.substring(digits));
            } else if (last.endsWith("Kt")) {
                name = name.substring(0, name.length() - "Kt".length());
            } else {
                return false;
            }
        }
        return true;
    }
}
