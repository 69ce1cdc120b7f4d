package io.gpupass.publish.log;

import io.gpupass.model.Advisor;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Notices;
import io.gpupass.recording.RunMember;
import io.gpupass.support.Threads;
import io.gpupass.support.Worker;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Queues text for the log thread, which sets Logback up when the first text comes. */
public final class Log implements Notices, Advisor {
    static final String PREFIX = "[GPU-PASS] ";

    /** This many characters of report lines may wait for a slow appender. Messages may fill the queue to twice that. */
    static final int MAX_QUEUED_CHARS = HeapBudget.fit(1 << 20);

    private static final int CHARS_PER_TASK = 64;
    private static final long OPEN_TIMEOUT_MS = 5_000;
    private static final long FLUSH_TIMEOUT_MS = 1_500;
    private static final long LAST_WORD_TIMEOUT_MS = 200;

    private final @Nullable Path configuration;
    private final @Nullable RunMember run;
    private final Worker worker;
    private final CountDownLatch opened = new CountDownLatch(1);
    private final AtomicLong accepted = new AtomicLong();
    private final AtomicLong written = new AtomicLong();
    private final AtomicLong lost = new AtomicLong();
    private volatile boolean givenUp;

    // Only the log thread uses these fields.
    private @Nullable Logback logback;

    /** This is true once lines go straight to standard error, because Logback has been closed or has failed. */
    private boolean bypassed;

    private long lostAndLogged;

    /** Under the command {@code run}, messages go to that command, and lines are logged only if it asks for them. */
    public Log(@Nullable Path configuration, @Nullable RunMember run, Worker.Faults faults) {
        this.run = run;
        this.configuration = run == null ? configuration : run.logbackOr(configuration);
        worker = new Worker("gpupass-log", faults);
    }

    public void start() {
        worker.start();
    }

    @Override
    public void info(String message) {
        offer(new QueuedLine(PREFIX, message, false), 2L * MAX_QUEUED_CHARS);
    }

    @Override
    public void warn(String message) {
        offer(new QueuedLine(PREFIX, message, true), 2L * MAX_QUEUED_CHARS);
    }

    /** Queues a line that already starts with its tag. */
    public void line(String line) {
        if (run == null || run.wantsLines()) {
            offer(new QueuedLine("", line, false), MAX_QUEUED_CHARS);
        }
    }

    /** Tells the command {@code run}, which shows the messages only of a JVM that has loaded LWJGL. */
    public void noteLwjgl() {
        if (run != null) {
            worker.add(run::noteLwjgl);
        }
    }

    @Override
    public String remark() {
        return lost.get() == 0 ? "" : lost.get() + " log lines were lost to a slow appender or an unread pipe.";
    }

    private void offer(QueuedLine text, long limit) {
        if (worker.offer(text, text.body.length() + CHARS_PER_TASK, limit)) {
            accepted.incrementAndGet();
        } else {
            lost.incrementAndGet();
        }
    }

    /** The JVM is exiting: writes out and closes the user's appenders. What is logged later goes to standard error. */
    public void close() {
        if (givenUp || accepted.get() == 0) {
            return;
        }
        worker.add(this::closeAppenders);
        if (!Threads.await(opened, OPEN_TIMEOUT_MS) || !worker.flush(FLUSH_TIMEOUT_MS)) {
            givenUp = true;
            long missing = accepted.get() - written.get() + lost.get();
            // Standard error may be the very thing that hangs.
            Worker lastMessage = new Worker("gpupass-last-word", fault -> {});
            String cause = StandardStream.ERR.isBackedUp()
                    ? "Standard error is not being read: "
                    : "The log's appender is stuck or too slow: ";
            lastMessage.add(() -> System.err.println(PREFIX + cause + missing + " lines were not written."));
            lastMessage.start();
            lastMessage.flush(LAST_WORD_TIMEOUT_MS);
        }
    }

    private void closeAppenders() {
        logLosses();
        if (logback != null && configuration != null && !bypassed) {
            bypassed = true;
            logback.close();
        }
    }

    private void logLosses() {
        long count = lost.get() - lostAndLogged;
        if (count > 0) {
            write(
                    PREFIX + count
                            + " lines were not logged, because the appender or its reader was too slow. Timing went on.",
                    true);
            lostAndLogged += count;
        }
    }

    private void write(String text, boolean warning) {
        if (bypassed) {
            StandardStream.ERR.awaitReader();
            System.err.println(text);
            return;
        }
        try {
            if (logback == null) {
                logback = Logback.open(configuration);
            }
            opened.countDown();
            logback.write(text, warning);
        } catch (OutOfMemoryError heapIsFull) {
            // The worker will try this line again.
            throw heapIsFull;
        } catch (Throwable fault) {
            // Logback has failed, and the message about that must still be printed.
            bypassed = true;
            opened.countDown();
            System.err.println(text);
            throw fault;
        }
    }

    private final class QueuedLine implements Runnable {
        private final String prefix;
        private final String body;
        private final boolean warning;
        private boolean done;

        QueuedLine(String prefix, String body, boolean warning) {
            this.prefix = prefix;
            this.body = body;
            this.warning = warning;
        }

        @Override
        public void run() {
            if (!done) {
                if (run != null && prefix.equals(PREFIX)) {
                    run.message(Lines.oneLine(body), warning);
                    opened.countDown();
                } else {
                    write(prefix.concat(Lines.oneLine(body)), warning);
                }
                done = true;
                written.incrementAndGet();
            }
            // Losses are mentioned only once the queue is empty, or a slow appender would write nothing else.
            if (written.get() >= accepted.get()) {
                logLosses();
            }
        }
    }
}
