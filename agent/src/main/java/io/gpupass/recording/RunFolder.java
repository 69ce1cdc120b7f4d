package io.gpupass.recording;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The temporary folder through which the command {@code run} and its JVMs talk. The command writes the settings. Each
 * JVM, as a {@link RunMember}, appends marked lines to {@code PID.messages}, and locks {@code PID.lock} while it
 * records.
 */
public final class RunFolder implements Closeable {
    static final String ARGUMENT = "run=";

    // The keys of the settings.
    static final String OPTIONS = "options";
    static final String RECORD = "record";
    static final String LOGBACK = "logback";
    static final String LINES = "lines";

    static final String MESSAGES = ".messages";
    static final String LOCK = ".lock";

    // The marks with which the lines begin.
    static final String WARNING = "W ";
    static final String INFO = "I ";
    static final String RECORDING = "R ";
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

    /**
     * Paths are absolute, since a JVM may have another working folder. They may hold a comma, which an option cannot.
     *
     * @param lines whether the periodic lines are logged
     */
    public RunFolder(String options, Path record, @Nullable Path logback, boolean lines) throws IOException {
        Properties content = new Properties();
        content.setProperty(OPTIONS, options);
        content.setProperty(RECORD, record.toString());
        content.setProperty(
                LOGBACK, logback == null ? "" : logback.toAbsolutePath().toString());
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
        for (File file : files()) {
            if (file.getName().endsWith(MESSAGES)) {
                traces.add(trace(Long.parseLong(file.getName().replace(MESSAGES, ""))));
            }
        }
        traces.sort(Comparator.comparingLong(Trace::pid));
        return traces;
    }

    private Trace trace(long pid) throws IOException {
        String written = new String(Files.readAllBytes(folder.resolve(pid + MESSAGES)), StandardCharsets.UTF_8);
        // The last line may be unfinished, because the JVM is writing it or the disk is full.
        String messages = written.substring(0, written.lastIndexOf('\n') + 1);
        Started recording = null;
        for (String line : marked(messages, RECORDING)) {
            String[] uris = line.split(" ", -1);
            recording = new Started(Path.of(URI.create(uris[0])), Path.of(URI.create(uris[1])));
        }
        boolean hasLwjgl = recording != null || !marked(messages, LWJGL).isEmpty();
        boolean stillRecords = recording != null && isLocked(folder.resolve(pid + LOCK));
        return new Trace(pid, hasLwjgl, marked(messages, WARNING), marked(messages, INFO), recording, stillRecords);
    }

    private static List<String> marked(String messages, String mark) {
        return messages.lines()
                .filter(line -> line.startsWith(mark))
                .map(line -> line.substring(mark.length()))
                .toList();
    }

    private static boolean isLocked(Path lock) throws IOException {
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
            return channel.tryLock() == null;
        }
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
