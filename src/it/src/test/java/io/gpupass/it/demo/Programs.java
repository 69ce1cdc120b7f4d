package io.gpupass.it.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Starts the demo, and programs that are no JVM. */
final class Programs {
    private Programs() {}

    /** The demo at a size that draws quickly. */
    static Fork demo(String... arguments) {
        return Fork.jar(Built.DEMO_JAR, "--size", "96x54").args(arguments);
    }

    /** Runs a command for at most a minute; both its streams are the output's {@code stdout}. */
    static Output run(Map<String, String> environment, String... command) {
        ProcessBuilder builder = new ProcessBuilder("timeout", "60").redirectErrorStream(true);
        builder.command().addAll(List.of(command));
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Output(String.join(" ", command), process.onExit().join().exitValue(), text, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
