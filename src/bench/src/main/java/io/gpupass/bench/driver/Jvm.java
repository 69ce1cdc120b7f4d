package io.gpupass.bench.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpupass.bench.worker.Request;
import io.gpupass.bench.worker.Wire;
import io.gpupass.bench.worker.Worker;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A running worker. Every wait for it is bounded, so a JVM that hangs or dies costs one cell of a table. */
final class Jvm implements AutoCloseable {
    private static final int REPLY_SECONDS = 60;
    private static final int EXIT_SECONDS = 15;

    final Path folder;

    private final Process process;
    private final PrintWriter requests;
    private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();
    private final Thread reader = new Thread(this::read, "replies");
    private volatile boolean invalid;

    Jvm(Launcher launcher, String name, Variant variant, List<String> options, List<String> flags) {
        folder = launcher.folder(name + "-" + variant);
        try {
            process = launcher.command(Worker.class, variant, options, flags, folder)
                    .start();
        } catch (IOException e) {
            throw new BenchException(e);
        }
        requests = new PrintWriter(process.outputWriter(UTF_8), true);
        reader.setDaemon(true);
        reader.start();
    }

    @SuppressWarnings("unchecked") // The worker returns what the request answered.
    <T extends Serializable> T ask(Request<T> request) {
        send(request);
        return (T) receive();
    }

    /** Does not wait: {@link #receive} must follow. */
    void send(Request<?> request) {
        try {
            requests.println(Wire.encode(request));
        } catch (IOException e) {
            throw new BenchException(e);
        }
    }

    Object receive() {
        try {
            Optional<String> reply = replies.poll(REPLY_SECONDS, TimeUnit.SECONDS);
            if (reply == null) {
                process.destroyForcibly();
                throw new BenchException("no answer in " + REPLY_SECONDS + " s (see " + folder + ")");
            }
            return Wire.decode(reply.orElseThrow(() -> new BenchException(Launcher.lastWords(folder))));
        } catch (IOException | InterruptedException e) {
            throw new BenchException(e);
        }
    }

    /** Tells the worker to end, without waiting. */
    void dismiss() {
        requests.close();
    }

    /** Waits for the end, and fails unless it is clean. */
    void finish() {
        dismiss();
        try {
            if (!process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw new BenchException("no clean exit: " + Launcher.lastWords(folder));
            }
            reader.join(TimeUnit.SECONDS.toMillis(EXIT_SECONDS));
        } catch (InterruptedException e) {
            throw new BenchException(e);
        }
        if (invalid) {
            throw new BenchException("the validation layer complained (see " + folder + ")");
        }
    }

    private void read() {
        try (BufferedReader in = process.inputReader(UTF_8);
                var rest = new PrintWriter(folder.resolve("stdout.log").toFile(), UTF_8)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                int mark = line.indexOf(Wire.MARK);
                if (mark >= 0) {
                    replies.add(Optional.of(line.substring(mark + Wire.MARK.length())));
                } else {
                    if (line.contains("Validation Error")) {
                        invalid = true;
                    }
                    rest.println(line);
                }
            }
        } catch (IOException e) {
            process.destroyForcibly();
        } finally {
            replies.add(Optional.empty());
        }
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
