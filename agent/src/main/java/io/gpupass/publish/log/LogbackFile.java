package io.gpupass.publish.log;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.core.joran.spi.JoranException;
import ch.qos.logback.core.status.ErrorStatus;
import ch.qos.logback.core.status.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Reads a user's Logback file. It is a class of its own because it needs the java.xml module. */
final class LogbackFile {
    private LogbackFile() {}

    /** Returns what is wrong with the file, or null. */
    static @Nullable String configure(LoggerContext context, Path file) {
        if (!Files.exists(file)) {
            return "there is no file " + file.toAbsolutePath();
        }
        if (Files.isDirectory(file)) {
            return "it is a directory";
        }
        try {
            JoranConfigurator configurator = new JoranConfigurator();
            configurator.setContext(context);
            configurator.doConfigure(file.toFile());
        } catch (JoranException | RuntimeException | LinkageError | javax.xml.parsers.FactoryConfigurationError e) {
            context.getStatusManager().add(new ErrorStatus(e.toString(), file));
        }
        for (Status status : context.getStatusManager().getCopyOfStatusList()) {
            if (status.getLevel() == Status.ERROR) {
                return describe(status);
            }
        }
        Logger logger = context.getLogger(Logback.LOGGER);
        if (logger.isInfoEnabled()
                && !hasAppender(logger)
                && !hasAppender(context.getLogger(Logger.ROOT_LOGGER_NAME))) {
            return "it gives no appender to the root logger or to " + Logback.LOGGER;
        }
        sayFirstError(context);
        return null;
    }

    private static boolean hasAppender(Logger logger) {
        return logger.iteratorForAppenders().hasNext();
    }

    /** Logback does not report errors such as a full disk by itself. */
    private static void sayFirstError(LoggerContext context) {
        AtomicBoolean said = new AtomicBoolean();
        context.getStatusManager().add((Status status) -> {
            if (status.getLevel() == Status.ERROR && !said.getAndSet(true)) {
                System.err.println(Lines.oneLine(
                        Log.PREFIX + "Lines may be missing from the log: " + describe(status) + ". Timing goes on."));
            }
        });
    }

    private static String describe(Status status) {
        String message = String.valueOf(status.getMessage()).replaceFirst("[.\\s]+$", "");
        Throwable cause = status.getThrowable();
        return cause == null ? message : message + " (" + cause.getMessage() + ")";
    }
}
