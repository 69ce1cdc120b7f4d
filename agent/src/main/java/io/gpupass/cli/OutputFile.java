package io.gpupass.cli;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.options.Options;
import io.gpupass.recording.Destination;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import tools.jackson.core.exc.JacksonIOException;

/**
 * The {@code -o} file of {@code report}, {@code flame} or {@code trace}. It never replaces a recording or leaves half a
 * file.
 */
final class OutputFile {
    private static final byte[] RECORDING_MAGIC = {'F', 'L', 'R', 0};

    interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** Refuses {@code out/} if there is no such folder. A {@code Path} drops the slash, so it would name a file. */
    static final class Place implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            Path path = Path.of(text);
            if (Options.namesFolder(text) && !Files.isDirectory(path)) {
                throw new TypeConversionException("there is no folder " + text);
            }
            return path;
        }
    }

    @Option(
            names = {"-o", "--output"},
            converter = Place.class,
            paramLabel = "FILE",
            description =
                    "A file or a folder. Default: beside the recording, and named after it. - is standard output.")
    private @Nullable Path chosen;

    /** Returns true if the user has named a file, and the pattern matches its path. */
    boolean matches(String pattern) {
        return chosen != null && chosen.toString().matches(pattern);
    }

    void write(Terminal terminal, Path recording, String ending, Content content) throws IOException {
        Path path = chosen == null ? recording.resolveSibling(nameFor(recording, ending)) : chosen;
        if (path.toString().equals("-") || path.toString().equals("/dev/stdout")) {
            content.writeTo(terminal.out);
            terminal.endProgress();
            terminal.checkOutput();
            return;
        }
        Path file = Files.isDirectory(path) ? path.resolve(nameFor(recording, ending)) : path;
        if (isRecording(file)) {
            throw new Refusal(file + ": is a recording, and would be overwritten; give -o another name");
        }
        try {
            Destination.of(file).replace(draft -> {
                draft.toFile().deleteOnExit();
                try (Writer out = Files.newBufferedWriter(draft)) {
                    content.writeTo(out);
                }
            });
        } catch (BadRecording e) {
            throw e;
        } catch (IOException e) {
            throw new Refusal(file + ": cannot be written: " + Destination.reason(e));
        } catch (JacksonIOException e) {
            throw new Refusal(file + ": cannot be written: " + e.getOriginalMessage());
        }
        terminal.endProgress();
        terminal.out.println("Wrote " + Printed.line(file.toString()));
    }

    private static boolean isRecording(Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(RECORDING_MAGIC.length), RECORDING_MAGIC);
        }
    }

    private static String nameFor(Path recording, String ending) {
        return String.valueOf(recording.toAbsolutePath().normalize().getFileName())
                        .replaceFirst("(?i)\\.jfr$", "")
                + ending;
    }
}
