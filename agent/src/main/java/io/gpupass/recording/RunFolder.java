package io.gpupass.recording;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The temporary folder through which the command {@code run} and its JVMs talk. The command writes the settings. Each
 * JVM, as a {@link RunMember}, writes {@code PID.messages}, and {@code PID.recording} once it records.
 */
public final class RunFolder implements Closeable {
    public static final String RECORD = "GPU_PASS_RECORD";

    static final String ARGUMENT = "run=";
    static final String OPTIONS = "options";
    static final String LINES = "lines";
    static final String CHUNKS = "chunks";
    static final String MESSAGES = ".messages";
    static final String RECORDING = ".recording";
    static final String WARNING = "W ";
    static final String INFO = "I ";
    static final String LWJGL = "L";

    /** The file that a JVM writes as it exits, and the folder in which Flight Recorder keeps the data until then. */
    public record Started(Path file, Path chunks) {}

    /** What one JVM has left so far. */
    public record Trace(
            long pid,
            boolean hasLwjgl,
            List<String> warnings,
            List<String> infos,
            @Nullable Started recording,
            boolean stillRecords) {}

    private final Path folder = Files.createTempDirectory("gpupass-run").toAbsolutePath();
    private final Path settings = folder.resolve("settings");

    /** {@code record} is the text of that option, and {@code lines} says whether the periodic lines are logged. */
    public RunFolder(String options, String record, boolean lines) throws IOException {
        Properties content = new Properties();
        content.setProperty(OPTIONS, options);
        content.setProperty(RECORD, record);
        content.setProperty(LINES, Boolean.toString(lines));
        try (OutputStream out = Files.newOutputStream(settings)) {
            content.store(out, null);
        }
    }

    /** It is ASCII, because Windows and the JVM disagree on the encoding of an agent's argument. */
    public String agentArgument() {
        return ARGUMENT + settings.toUri().toASCIIString().replace("'", "%27");
    }

    /** Returns a trace of each JVM in which the agent has started, by process id. */
    public List<Trace> traces() throws IOException {
        List<Trace> traces = new ArrayList<>();
        for (long pid : Stream.of(files())
                .map(File::getName)
                .filter(name -> name.endsWith(MESSAGES))
                .map(name -> Long.valueOf(name.replace(MESSAGES, "")))
                .sorted()
                .toList()) {
            Path note = folder.resolve(pid + RECORDING);
            Started recording = recording(note);
            boolean stillRecords = recording != null && isLocked(note);
            String messages = new String(Files.readAllBytes(folder.resolve(pid + MESSAGES)), StandardCharsets.UTF_8);
            boolean hasLwjgl = recording != null || !marked(messages, LWJGL).isEmpty();
            traces.add(new Trace(
                    pid, hasLwjgl, marked(messages, WARNING), marked(messages, INFO), recording, stillRecords));
        }
        return traces;
    }

    private static List<String> marked(String messages, String mark) {
        return messages.lines()
                .filter(line -> line.startsWith(mark))
                .map(line -> line.substring(mark.length()))
                .toList();
    }

    private static @Nullable Started recording(Path note) throws IOException {
        if (note.toFile().length() == 0) {
            return null;
        }
        Properties content = new Properties();
        try (InputStream in = Files.newInputStream(note)) {
            content.load(in);
        }
        String file = content.getProperty(RECORD);
        String chunks = content.getProperty(CHUNKS);
        return file == null || chunks == null ? null : new Started(Path.of(file), Path.of(chunks));
    }

    private static boolean isLocked(Path note) throws IOException {
        try (FileChannel channel = FileChannel.open(note, StandardOpenOption.WRITE)) {
            return !tryLock(channel);
        }
    }

    /** The locked byte lies far behind the content, because on Windows a lock also keeps readers out. */
    static boolean tryLock(FileChannel channel) throws IOException {
        return channel.tryLock(Integer.MAX_VALUE, 1, false) != null;
    }

    private File[] files() {
        return Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0]);
    }

    /** Without the settings, a JVM that inherits the agent later leaves it off. */
    @Override
    public void close() {
        for (File file : files()) {
            file.delete();
        }
        folder.toFile().delete();
    }
}
