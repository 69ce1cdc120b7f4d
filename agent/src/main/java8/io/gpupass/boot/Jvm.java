package io.gpupass.boot;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** The step from classes that load on Java 8 to those that need 17. */
final class Jvm {
    private static final int JAVA_17_CLASS_VERSION = 61;
    private static final int MAX_QUOTED = 200;

    private Jvm() {}

    static boolean isRecent() {
        return Double.parseDouble(System.getProperty("java.class.version", "0")) >= JAVA_17_CLASS_VERSION;
    }

    static String tooOld() {
        return "gpupass needs Java 17 or later, and this is Java " + System.getProperty("java.version") + ".";
    }

    static Class<?> launcher() throws ClassNotFoundException {
        return Class.forName("io.gpupass.boot.Launcher");
    }

    static String cause(Throwable failure) {
        Throwable cause = failure;
        while (cause instanceof InvocationTargetException && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return line(cause);
    }

    /** Foreign text, made safe for one line. */
    static String line(@Nullable Object text) {
        String safe = String.valueOf(text).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
        return safe.length() > MAX_QUOTED ? safe.substring(0, MAX_QUOTED) + "..." : safe;
    }
}
