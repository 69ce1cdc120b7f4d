package io.gpupass.it.harness;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import org.junit.jupiter.api.Assumptions;

/** What the build has made. */
public final class Built {
    public static final Path ROOT = Path.of(System.getProperty("gpupass.root", "../.."))
            .toAbsolutePath()
            .normalize();
    public static final Path AGENT_JAR = ROOT.resolve("agent/target/gpupass.jar");
    public static final Path DEMO_JAR = ROOT.resolve("demo-app/target/gpupass-demo.jar");
    public static final Path TARGET = ROOT.resolve("src/it/target");
    public static final Path HOST_CLASSES = TARGET.resolve("classes");
    public static final Path HOST_LIB = TARGET.resolve("lib");

    private Built() {}

    static Path fromVariable(String variable) {
        if (System.getenv().getOrDefault("GPUPASS_TEST_LEFT_OUT", "").contains(variable)) {
            leaveOut(variable);
        }
        String value = System.getenv(variable);
        if (value == null || !Files.isDirectory(Path.of(value)) || value.isEmpty()) {
            throw new AssertionError(variable
                    + " names no directory. Run src/scripts/test, which installs what the tests need and sets it.");
        }
        return Path.of(value).toAbsolutePath();
    }

    /** Ends the calling test as skipped, and notes it for the list that src/scripts/test prints. */
    private static void leaveOut(String variable) {
        String test = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().endsWith("IT"))
                        .map(frame -> frame.getClassName().replaceAll(".*[.]", "") + "." + frame.getMethodName())
                        .reduce("", (inner, outer) -> outer));
        try {
            Files.writeString(
                    TARGET.resolve("left-out.txt"), "  " + test + " needs " + variable + "\n", CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Assumptions.abort("This machine has no " + variable);
    }

    /** The first file in the directory that matches the glob. */
    static Path find(Path directory, String glob) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, glob)) {
            Iterator<Path> found = files.iterator();
            if (found.hasNext()) {
                return found.next();
            }
            throw new NoSuchFileException(glob);
        } catch (IOException e) {
            throw new AssertionError(directory + " has no " + glob + ". Run src/scripts/test, which installs it.", e);
        }
    }
}
