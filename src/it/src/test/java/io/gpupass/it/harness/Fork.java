package io.gpupass.it.harness;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JVM to be started. By default it has the built agent, switched on, and the system's lavapipe under the validation
 * layer, and must exit with status 0 and no validation message.
 */
public final class Fork {
    private final List<String> launch;
    private final List<String> jvmOptions = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();
    private final Map<String, Optional<String>> variables = new LinkedHashMap<>();
    private @Nullable String agentOptions = "";
    private Path javaHome = Java.CURRENT.home();
    private Driver driver = Driver.SYSTEM;
    private @Nullable Path directory;
    private Duration timeout = Duration.ofMinutes(3);
    private boolean validation = true;
    private boolean display;
    private boolean checkExit = true;
    private boolean checkValidation = true;

    private Fork(List<String> launch) {
        this.launch = launch;
    }

    /** A program of this module, with LWJGL on its class path. */
    public static Fork host(Class<?> main, String... arguments) {
        return java(
                        "-cp",
                        Built.HOST_CLASSES + File.pathSeparator + Built.HOST_LIB + File.separator + "*",
                        main.getName())
                .args(arguments);
    }

    public static Fork jar(Path jar, String... arguments) {
        return java("-jar", jar.toString()).args(arguments);
    }

    /** The agent's command line. */
    public static Fork cli(String... arguments) {
        return jar(Built.AGENT_JAR, arguments).withoutAgent();
    }

    /** Anything else: the words that follow the JVM's options. */
    public static Fork java(String... launch) {
        return new Fork(List.of(launch));
    }

    public Fork args(String... more) {
        arguments.addAll(List.of(more));
        return this;
    }

    public Fork jvm(String... options) {
        jvmOptions.addAll(List.of(options));
        return this;
    }

    /** The agent's argument, such as {@code interval=10,stats=on}. */
    public Fork options(String options) {
        agentOptions = options;
        return this;
    }

    /** No {@code -javaagent} and no switch. */
    public Fork withoutAgent() {
        agentOptions = null;
        return this;
    }

    /** Sets a variable, or with null removes it; this wins over all defaults. */
    public Fork env(String name, @Nullable String value) {
        variables.put(name, Optional.ofNullable(value));
        return this;
    }

    public Fork on(Java java) {
        return javaHome(java.home());
    }

    public Fork javaHome(Path home) {
        javaHome = home;
        return this;
    }

    public Fork on(Driver choice) {
        driver = choice;
        return this;
    }

    public Fork in(Path workingDirectory) {
        directory = workingDirectory;
        return this;
    }

    public Fork withDisplay() {
        display = true;
        return this;
    }

    public Fork withoutValidation() {
        validation = false;
        return this;
    }

    public Fork allowValidationMessages() {
        checkValidation = false;
        return this;
    }

    public Fork allowAnyExit() {
        checkExit = false;
        return this;
    }

    public Fork timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    /** Runs it to its end. */
    public Output run() {
        try (Running running = start()) {
            return running.finish();
        }
    }

    public Running start() {
        List<String> command = new ArrayList<>(
                List.of(javaHome.resolve("bin/java").toString(), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        if (jvmOptions.stream().anyMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            command.remove("-XX:+UseSerialGC");
        }
        if (agentOptions != null) {
            command.add("-javaagent:" + Built.AGENT_JAR + (agentOptions.isEmpty() ? "" : "=" + agentOptions));
        }
        if (directory != null) {
            // If another JVM probes LWJGL's usual folder at the same moment, it unpacks into the working directory.
            Path natives =
                    Built.TARGET.resolve("natives-" + ProcessHandle.current().pid());
            command.add("-Dorg.lwjgl.system.SharedLibraryExtractDirectory=" + natives);
        }
        command.addAll(driver.jvmOptions());
        command.addAll(jvmOptions);
        command.addAll(launch);
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).directory((directory == null ? Built.TARGET : directory).toFile());
        fill(builder.environment());
        return new Running(builder, timeout, checkExit, checkValidation);
    }

    private void fill(Map<String, String> environment) {
        environment
                .keySet()
                .removeIf(name ->
                        name.matches("GPU_PASS_.*|VK_.*|.*JAVA_(TOOL_)?OPTIONS|(WAYLAND_)?DISPLAY|LD_LIBRARY_PATH"));
        environment.put("LC_ALL", "C.UTF-8");
        // Mesa complains on standard error where this is unset.
        environment.putIfAbsent("XDG_RUNTIME_DIR", Built.TARGET.toString());
        driver.select(environment);
        if (validation) {
            driver.validate(environment);
        }
        if (agentOptions != null) {
            environment.put("GPU_PASS_TIMING", "1");
        }
        if (display) {
            environment.put("DISPLAY", Xvfb.display());
        }
        variables.forEach((name, value) -> environment.compute(name, (key, old) -> value.orElse(null)));
    }
}
