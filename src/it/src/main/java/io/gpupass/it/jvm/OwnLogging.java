package io.gpupass.it.jvm;

import io.gpupass.it.jvm.portable.Portable;
import io.gpupass.it.probe.Facts;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.LogManager;

/** Logs before and after its frames through the library named by its argument, which only its test supplies. */
public final class OwnLogging {
    /** Time for the agent's threads to touch whatever they are going to. */
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private OwnLogging() {}

    /** Takes effect only if nothing has used {@code java.util.logging} before the main method names it. */
    public static final class Manager extends LogManager {}

    public static void main(String[] args) throws ReflectiveOperationException {
        LockSupport.parkNanos(HEAD_START.toNanos());
        System.setProperty("java.util.logging.manager", Manager.class.getName());
        System.setProperty("java.util.logging.SimpleFormatter.format", "host %4$s %5$s%n");
        log(args[0], "before");
        Portable.main(args);
        log(args[0], "after");
        Facts.print("manager", LogManager.getLogManager().getClass().getName());
    }

    private static void log(String factory, String text) throws ReflectiveOperationException {
        Method getLogger = Class.forName(factory).getMethod("getLogger", String.class);
        getLogger.getReturnType().getMethod("info", String.class).invoke(getLogger.invoke(null, "host"), text);
    }
}
