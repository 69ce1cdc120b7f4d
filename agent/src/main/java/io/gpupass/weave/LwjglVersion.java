package io.gpupass.weave;

import org.jspecify.annotations.Nullable;

/** Which copies of LWJGL a hook can be linked to. */
public final class LwjglVersion {
    private static final int OLDEST = 30203;
    private static final int NEXT_MAJOR = 40000;

    private LwjglVersion() {}

    /** Throws unless the LWJGL that this loader sees is one of them. */
    static void require(@Nullable ClassLoader loader) throws ReflectiveOperationException {
        Class<?> type = Class.forName("org.lwjgl.Version", true, loader);
        int major = type.getField("VERSION_MAJOR").getInt(null);
        int minor = type.getField("VERSION_MINOR").getInt(null);
        int revision = type.getField("VERSION_REVISION").getInt(null);
        boolean wide = Class.forName("org.lwjgl.system.Pointer", true, loader)
                .getField("BITS64")
                .getBoolean(null);
        int version = major * 10000 + minor * 100 + revision;
        if (version < OLDEST || version >= NEXT_MAJOR || !wide) {
            throw new UnsupportedOperationException(
                    "this is LWJGL " + major + "." + minor + "." + revision + (wide ? "" : ", 32-bit"));
        }
    }

    public static String whyNotLinked(Throwable cause) {
        String why = cause instanceof UnsupportedOperationException ? cause.getMessage() : cause.toString();
        return "The agent cannot link to this LWJGL, so the program runs untimed. It needs LWJGL 3.2.3 or a later 3.x"
                + " on a 64-bit JVM: " + why;
    }
}
