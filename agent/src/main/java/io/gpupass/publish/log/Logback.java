package io.gpupass.publish.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.AppenderAttachable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Logback context of our own. {@code LoggerFactory} is never used: it obeys the host's system properties. */
final class Logback {
    static final String LOGGER = "gpupass";

    private final LoggerContext context;
    private final Logger logger;
    private final List<StandardStream> consoles = new ArrayList<>();

    private Logback(LoggerContext context) {
        this.context = context;
        context.start();
        logger = context.getLogger(LOGGER);
        for (Logger each : context.getLoggerList()) {
            findConsoles(each);
        }
    }

    /** An appender may pass its lines on to others, as {@code AsyncAppender} does. */
    private void findConsoles(AppenderAttachable<?> parent) {
        for (Iterator<? extends Appender<?>> all = parent.iteratorForAppenders(); all.hasNext(); ) {
            Appender<?> appender = all.next();
            if (appender instanceof ConsoleAppender<?> console) {
                consoles.add(console.getTarget().equals("System.err") ? StandardStream.ERR : StandardStream.OUT);
            } else if (appender instanceof AppenderAttachable<?> nested) {
                findConsoles(nested);
            }
        }
    }

    /** If the file cannot be used, this logs one warning and falls back to standard error. */
    static Logback open(@Nullable Path file) {
        if (file == null) {
            return new Logback(builtIn());
        }
        LoggerContext context = newContext();
        String problem = ModuleLayer.boot().findModule("java.xml").isPresent()
                ? LogbackFile.configure(context, file)
                : "this Java runtime has no java.xml module";
        if (problem == null) {
            return new Logback(context);
        }
        context.stop();
        Logback fallback = new Logback(builtIn());
        fallback.write(
                Lines.oneLine(Log.PREFIX + "logback=" + file + " cannot be used: " + problem
                        + ". Logging to standard error."),
                true);
        return fallback;
    }

    void write(String text, boolean warning) {
        for (StandardStream console : consoles) {
            console.awaitReader();
        }
        if (warning) {
            logger.warn(text);
        } else {
            logger.info(text);
        }
    }

    void close() {
        context.stop();
    }

    /** Sets up what the repository's logback.xml describes, without loading an XML parser or a pattern compiler. */
    private static LoggerContext builtIn() {
        LoggerContext context = newContext();
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setLayout(new LayoutBase<>() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return event.getFormattedMessage().concat(System.lineSeparator());
            }
        });
        encoder.setCharset(StandardCharsets.UTF_8);
        encoder.setContext(context);
        encoder.start();
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setName("console");
        console.setTarget("System.err");
        console.setEncoder(encoder);
        console.start();
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
        context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(console);
        return context;
    }

    private static LoggerContext newContext() {
        LoggerContext context = new LoggerContext();
        context.setName(LOGGER);
        context.setMDCAdapter(new LogbackMDCAdapter());
        return context;
    }
}
