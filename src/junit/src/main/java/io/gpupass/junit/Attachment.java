package io.gpupass.junit;

import io.gpupass.api.GpuPass;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/**
 * Starts the agent in this JVM, once. A JVM may not attach to itself, so a second one runs the agent's {@code attach}.
 */
final class Attachment {
    private static final String OPTIONS_PARAMETER = "gpupass.options";
    private static final long TIMEOUT_SECONDS = 60;

    /** They hold options for the tests' JVM, such as a debugger's port, that the second one must not repeat. */
    private static final List<String> JVM_VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static boolean attempted;
    private static @Nullable String failure;

    private Attachment() {}

    /** Throws unless the agent runs. */
    static synchronized void require(Function<String, Optional<String>> configuration) {
        attempt(configuration);
        if (failure != null) {
            throw new ExtensionConfigurationException(failure);
        }
    }

    static synchronized void attempt(Function<String, Optional<String>> configuration) {
        if (attempted) {
            return;
        }
        attempted = true;
        if (GpuPass.isTiming()) {
            return;
        }
        // The last value of an option wins, and an argument wins over a variable.
        String options = (System.getenv("GPU_PASS_STATS") == null ? "stats=on," : "")
                + (System.getenv("GPU_PASS_MEMORY") == null ? "memory=on," : "")
                + configuration.apply(OPTIONS_PARAMETER).orElse("");
        options = options.replaceFirst(",$", "");
        try {
            attach(agentJar(), options);
        } catch (IOException e) {
            failure = "The gpupass agent could not be attached: " + e.getMessage();
        }
    }

    private static void attach(Path jar, String options) throws IOException {
        Path output = Files.createTempFile("gpupass-attach", ".txt");
        try {
            ProcessBuilder command = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-Dfile.encoding=UTF-8",
                            "-jar",
                            jar.toString(),
                            "attach",
                            // An earlier test may have had a device, but the next one can create its own.
                            "--force",
                            Long.toString(ProcessHandle.current().pid()),
                            options)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            command.environment().keySet().removeAll(JVM_VARIABLES);
            if (!succeeds(command.start())) {
                String said = new String(Files.readAllBytes(output), StandardCharsets.UTF_8).strip();
                throw new IOException((said.isEmpty() ? "no answer in " + TIMEOUT_SECONDS + " s" : said)
                        + "\nIf the tests' JVM forbids attaching, set the variable GPU_PASS_TIMING=1 and add this to"
                        + " its options (argLine in Maven, jvmArgs in Gradle):\n    -javaagent:" + jar
                        + (options.isEmpty() ? "" : "=" + options));
            }
        } finally {
            Files.deleteIfExists(output);
        }
    }

    private static boolean succeeds(Process process) throws IOException {
        try {
            return process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the thread was interrupted", e);
        } finally {
            process.destroyForcibly();
        }
    }

    private static Path agentJar() throws IOException {
        try {
            Path jar = Path.of(Class.forName("io.gpupass.boot.Agent", false, Attachment.class.getClassLoader())
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (!Files.isRegularFile(jar)) {
                throw new IOException(jar + " is not a jar. Package the agent first.");
            }
            return jar;
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IOException("its jar, io.gpupass:gpupass, is not on the tests' class path.", e);
        }
    }
}
