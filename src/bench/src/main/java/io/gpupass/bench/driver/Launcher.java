package io.gpupass.bench.driver;

import static java.util.stream.Collectors.joining;

import io.gpupass.bench.worker.Worker;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds the command lines of measured JVMs. Each gets a folder for its output. */
final class Launcher {
    static final String OVERLAY_LAYER = "VK_LAYER_MESA_overlay";
    static final String LOG = "stderr.log";
    static final String RECORDING = "run.jfr";
    static final String OVERLAY_OUTPUT = "overlay.csv";

    private final Path agentJar;
    private final List<String> jvmOptions;
    private final Path logs;
    private int launched;

    Launcher(Path agentJar, List<String> jvmOptions, Path logs) {
        this.agentJar = agentJar.toAbsolutePath();
        this.jvmOptions = jvmOptions;
        this.logs = logs.toAbsolutePath();
    }

    Path agentJar() {
        return agentJar;
    }

    Path folder(String name) {
        try {
            return Files.createDirectory(logs.resolve(++launched + "-" + name));
        } catch (IOException e) {
            throw new BenchException(e);
        }
    }

    ProcessBuilder command(Class<?> main, Variant variant, List<String> options, List<String> flags, Path folder) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("--enable-native-access=ALL-UNNAMED");
        command.add("-XX:ErrorFile=" + folder.resolve("crash.log"));
        command.addAll(flags);
        command.addAll(jvmOptions);
        if (variant.agent != Variant.Agent.ABSENT) {
            command.add("-javaagent:" + agentJar + (options.isEmpty() ? "" : "=" + String.join(",", options)));
        }
        command.addAll(List.of("-cp", classPath(), main.getName()));
        var builder =
                new ProcessBuilder(command).redirectError(folder.resolve(LOG).toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("GPU_PASS_"));
        if (variant.agent.started()) {
            environment.put("GPU_PASS_TIMING", "1");
        }
        if (variant.records()) {
            environment.put("GPU_PASS_RECORD", folder.resolve(RECORDING).toString());
        }
        if (variant == Variant.OVERLAY) {
            environment.merge("VK_INSTANCE_LAYERS", OVERLAY_LAYER, (old, ours) -> ours + File.pathSeparator + old);
            // With nothing drawn, what is left is the cost of the timing.
            environment.put(
                    "VK_LAYER_MESA_OVERLAY_CONFIG",
                    "gpu_timing=1,no_display=1,fps_sampling_period=20,output_file=" + folder.resolve(OVERLAY_OUTPUT));
        }
        return builder;
    }

    /** The benchmark, the kit and LWJGL alone: the agent's plain classes, which JMH uses, would shadow its jar. */
    private static String classPath() {
        try {
            Path own = Path.of(Worker.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            Stream<Path> lwjgl = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .map(Path::of)
                    .filter(path -> String.valueOf(path.getFileName()).matches("(lwjgl|gpupass-it).*"));
            return Stream.concat(Stream.of(own), lwjgl).map(Path::toString).collect(joining(File.pathSeparator));
        } catch (URISyntaxException e) {
            throw new BenchException(e);
        }
    }

    /** Why a JVM ended, for a table's cell. */
    static String lastWords(Path folder) {
        try {
            List<String> lines = Files.readAllLines(folder.resolve(LOG));
            String cause = lines.stream()
                    .filter(line -> line.startsWith("Exception in thread") || line.startsWith("Error"))
                    .findFirst()
                    .orElse("the JVM ended");
            return cause + " (see " + folder + ")";
        } catch (IOException e) {
            return "the JVM ended (see " + folder + ")";
        }
    }
}
