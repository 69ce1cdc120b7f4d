package io.gpupass.cli;

import com.sun.tools.attach.spi.AttachProvider;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.regex.Pattern;

/**
 * Tells outside Linux whether a process has loaded the JVM's library, without disturbing it. That shows a JVM which
 * {@code jps} does not list, because it runs with {@code -XX:+PerfDisableSharedMem}.
 */
final class JvmLibrary {
    /** A library that is mapped, and not merely open as a file, in the field output of {@code lsof}. */
    private static final Pattern MAPPED = Pattern.compile("(?m)^f(txt|mem)\\Rn.*/libjvm\\.(dylib|so)$");

    /** A JVM that has only just started does not catch the signal of an attach yet. */
    private static final int START_SECONDS = 2;

    private JvmLibrary() {}

    /** Returns false if it cannot tell. */
    static boolean isLoadedBy(ProcessHandle process) {
        try {
            return System.getProperty("os.name").startsWith("Windows") ? onWindows(process) : byLsof(process);
        } catch (IOException | ReflectiveOperationException cannotTell) {
            return false;
        }
    }

    /** The JDK lists JVMs this way where it cannot use shared memory. The jar's manifest opens its package. */
    private static boolean onWindows(ProcessHandle process) throws ReflectiveOperationException {
        AttachProvider provider = AttachProvider.providers().get(0);
        Method isLoaded = provider.getClass().getDeclaredMethod("isLibraryLoadedByProcess", String.class, int.class);
        return isLoaded.trySetAccessible() && (Boolean) isLoaded.invoke(provider, "jvm.dll", (int) process.pid());
    }

    private static boolean byLsof(ProcessHandle process) throws IOException {
        Instant now = Instant.now();
        if (process.info().startInstant().orElse(now).isAfter(now.minusSeconds(START_SECONDS))) {
            return false;
        }
        Process lsof = new ProcessBuilder("lsof", "-nP", "-Ffn", "-p", Long.toString(process.pid()))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return MAPPED.matcher(new String(lsof.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1))
                .find();
    }
}
