package io.gpupass.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** A forked JVM. Its output goes to files under target/forks; closing kills it if it still runs. */
public final class Running implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(25);

    private final String command;
    private final Process process;
    private final Path stdout;
    private final Path stderr;
    private final long deadlineNs;
    private final boolean checkExit;
    private final boolean checkValidation;

    Running(ProcessBuilder builder, Duration timeout, boolean checkExit, boolean checkValidation) {
        this.checkExit = checkExit;
        this.checkValidation = checkValidation;
        command = String.join(" ", builder.command());
        deadlineNs = System.nanoTime() + timeout.toNanos();
        try {
            Path logs = Files.createTempDirectory(Files.createDirectories(Built.TARGET.resolve("forks")), "");
            Files.writeString(logs.resolve("command"), command + "\n");
            stdout = logs.resolve("stdout");
            stderr = logs.resolve("stderr");
            process = builder.redirectOutput(stdout.toFile())
                    .redirectError(stderr.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long pid() {
        return process.pid();
    }

    /** What it has printed so far. */
    public Output output() {
        int exit = process.isAlive() ? Output.STILL_RUNNING : process.exitValue();
        return new Output(command, exit, read(stdout), read(stderr));
    }

    /** Waits until either stream holds the text. */
    public Output await(String text) {
        return await(output -> output.stdout().contains(text) || output.stderr().contains(text));
    }

    public Output await(Predicate<Output> condition) {
        while (true) {
            Output output = output();
            if (condition.test(output)) {
                return output;
            }
            if (output.exit() != Output.STILL_RUNNING || System.nanoTime() - deadlineNs > 0) {
                throw new AssertionError("The awaited output never came from " + output);
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** Writes a line to its standard input, which ends one {@code Facts.awaitTest()}. */
    public void send(String line) {
        try {
            process.getOutputStream().write((line + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGTERM, which runs the shutdown hooks as Ctrl-C does, and waits for the end. */
    public Output terminate() {
        process.destroy();
        return end();
    }

    /** Sends SIGKILL and waits for the end. */
    public Output kill() {
        process.destroyForcibly();
        return end();
    }

    /** Closes its standard input and waits for the end. */
    public Output finish() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Output output = end();
        if (checkExit) {
            assertThat(output.exit()).as("exit status of %s", output).isZero();
        }
        return output;
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }

    private Output end() {
        Output output = await(it -> it.exit() != Output.STILL_RUNNING);
        if (checkValidation) {
            assertThat(output.validationMessages())
                    .as("validation messages of %s", output)
                    .isEmpty();
        }
        return output;
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
