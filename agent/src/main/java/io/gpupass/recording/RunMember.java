package io.gpupass.recording;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The agent's side of a {@link RunFolder}, in a JVM that the command {@code run} has started. */
public final class RunMember {
    private final Properties settings = new Properties();
    private final Path folder;
    private final String pid = Long.toString(ProcessHandle.current().pid());

    /** It stays open, so that the system releases its lock when this JVM ends, however that happens. */
    private @Nullable FileOutputStream lock;

    private RunMember(Path file) throws IOException {
        folder = Objects.requireNonNull(file.getParent());
        try (InputStream in = Files.newInputStream(file)) {
            settings.load(in);
        }
        Files.write(messages(), new byte[0]);
    }

    /** Returns null unless these arguments of the agent come from {@code run}. */
    public static @Nullable RunMember join(String arguments) throws IOException {
        return arguments.startsWith(RunFolder.ARGUMENT + "file:")
                ? new RunMember(Path.of(URI.create(arguments.substring(RunFolder.ARGUMENT.length()))))
                : null;
    }

    public String options() {
        return settings.getProperty(RunFolder.OPTIONS);
    }

    public Map<String, String> variables() {
        return variables(settings.getProperty(RunFolder.RECORD));
    }

    /** Returns this JVM's variables with the run's defaults, which an option or a variable of the user overrides. */
    public static Map<String, String> variables(String record) {
        Map<String, String> variables =
                new HashMap<>(Map.of("GPU_PASS_DRAWS", "on", "GPU_PASS_CPU", "on", "GPU_PASS_MEMORY", "on"));
        variables.putAll(System.getenv());
        variables.put("GPU_PASS_RECORD", record);
        return variables;
    }

    /** Returns the Logback file that the command was given, or else this JVM's own. */
    public @Nullable Path logbackOr(@Nullable Path own) {
        String given = settings.getProperty(RunFolder.LOGBACK);
        return given.isEmpty() ? own : Path.of(given);
    }

    /** Returns true if the periodic lines are to be logged. */
    public boolean wantsLines() {
        return Boolean.parseBoolean(settings.getProperty(RunFolder.LINES));
    }

    /** Keeps one line for the command, which prints it afterwards if it matters. */
    public void message(String line, boolean warning) {
        append((warning ? RunFolder.WARNING : RunFolder.INFO) + line);
    }

    public void noteLwjgl() {
        append(RunFolder.LWJGL);
    }

    private void append(String line) {
        try {
            Files.write(messages(), (line + "\n").getBytes(StandardCharsets.UTF_8), CREATE, APPEND);
        } catch (IOException runIsOver) {
            // Nobody is left to read it.
        }
    }

    /** Tells the command where the recording will be, and where Flight Recorder keeps it until then. */
    public void recordingStarted(Path file, String chunks) {
        try {
            lock = new FileOutputStream(folder.resolve(pid + RunFolder.LOCK).toFile());
            lock.getChannel().tryLock();
            append(RunFolder.RECORDING + file.toUri() + " " + Path.of(chunks).toUri());
        } catch (IOException e) {
            message("The command cannot be told of " + file + ": " + Destination.reason(e) + ".", true);
        }
    }

    private Path messages() {
        return folder.resolve(pid.concat(RunFolder.MESSAGES));
    }
}
