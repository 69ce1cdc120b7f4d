package io.gpupass.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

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
        String value = System.getenv(variable);
        if (value == null || !Files.isDirectory(Path.of(value)) || value.isEmpty()) {
            throw new AssertionError(variable
                    + " names no directory. Run src/scripts/test, which installs what the tests need and sets it.");
        }
        return Path.of(value).toAbsolutePath();
    }

    /** The first file in the directory that matches the glob. */
    static Path find(Path directory, String glob) {
        try (java.nio.file.DirectoryStream<Path> files = Files.newDirectoryStream(directory, glob)) {
            java.util.Iterator<Path> found = files.iterator();
            if (found.hasNext()) {
                return found.next();
            }
            throw new java.nio.file.NoSuchFileException(glob);
        } catch (IOException e) {
            throw new AssertionError(directory + " has no " + glob + ". Run src/scripts/test, which installs it.", e);
        }
    }
}
