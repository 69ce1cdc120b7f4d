package io.gpupass.support;

import java.util.List;

/**
 * The JDK's native libraries that the agent's threads need. On Linux, LWJGL 3.4.3 takes the dynamic linker's locks in
 * the wrong order when it looks up a library's path, so a thread that loads another just then hangs the JVM for good.
 */
public final class JdkLibraries {
    /** Initialising these loads the libraries for file channels and JMX, and starts nothing. */
    private static final List<String> LOADED_BY = List.of(
            "sun.nio.ch.IOUtil",
            "java.lang.management.ManagementFactory",
            "com.sun.management.internal.PlatformMBeanProviderImpl");

    private JdkLibraries() {}

    /** Call it on the host's thread, before LWJGL's native code runs. */
    public static void load() {
        for (String name : LOADED_BY) {
            try {
                Class.forName(name, true, null);
            } catch (ClassNotFoundException | LinkageError e) {
                // This runtime lacks the module or its library. Whoever needs it later will say so.
            }
        }
    }
}
