package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.jvm.portable.Portable;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.spi.ToolProvider;

/** A release of LWJGL, and the portable host compiled against it. */
enum Lwjgl {
    TOO_OLD("3.2.2"),
    OLDEST("3.2.3"),
    MIDDLE("3.3.6"),
    NEWEST("3.4.3");

    static final Path FOREIGN = Built.TARGET.resolve("foreign");
    static final Map<String, Integer> PASSES = Map.of("upload", 1, "simulate", 1, "draw", 1);

    /** Two report lines in a run of the portable host. */
    static final String INTERVAL = "interval=" + Portable.FRAMES / 2;

    private static final Path SOURCES = Built.ROOT.resolve("src/it/src/main/java/io/gpupass/it/jvm/portable");
    private static final Map<Lwjgl, Path> COMPILED = new ConcurrentHashMap<>();

    final String version;

    Lwjgl(String version) {
        this.version = version;
    }

    String jars() {
        return this == NEWEST
                ? path(files(Built.HOST_LIB, "lwjgl{,-vulkan,-natives-*}.jar"))
                : path(files(FOREIGN, "lwjgl*-" + version + "*.jar"));
    }

    String classPath() {
        Path classes = this == NEWEST ? Built.HOST_CLASSES : COMPILED.computeIfAbsent(this, Lwjgl::compileForJava8);
        return classes + File.pathSeparator + jars();
    }

    /** The probes come last, so that this release's own build of the portable host is the one that is found. */
    Fork fork(Class<?> main, String... moreClassPath) {
        List<String> path = new ArrayList<>(List.of(classPath(), Built.HOST_CLASSES.toString()));
        path.addAll(List.of(moreClassPath));
        return Fork.java("-cp", path(path), main.getName()).options(INTERVAL);
    }

    Path compile(Path classes, String... more) {
        List<String> arguments = new ArrayList<>(List.of("-nowarn", "-proc:none", "-d", classes.toString()));
        arguments.addAll(List.of(more));
        arguments.addAll(files(SOURCES, "[A-Z]*.java"));
        tool("javac", arguments.toArray(String[]::new));
        return classes;
    }

    /** The portable host got the right results, and each of its frames and passes is in the report lines once. */
    static void assertTimed(Output output) {
        assertRanNormally(output);
        assertThat(output.passLines())
                .as("%s", output)
                .allSatisfy(Lwjgl::assertWhole)
                .extracting(PassLine::frame)
                .containsExactly(Portable.FRAMES / 2L, (long) Portable.FRAMES);
        assertThat(output.messages("^Timing .*timestamp period")).hasSize(1);
    }

    static void assertWhole(PassLine line) {
        assertThat(line.frames()).isEqualTo(Portable.FRAMES / 2);
        assertThat(line.passes()).isEqualTo(Map.of("upload", 1.0, "simulate", 1.0, "draw", 1.0));
        assertThat(line.droppedPasses() + line.droppedFrames()).isZero();
        assertThat(line.spanMs()).isPositive();
    }

    static void assertRanNormally(Output output) {
        assertThat(output.fact("sum")).isEqualTo(String.valueOf(Portable.FRAMES * (Portable.FRAMES + 1) / 2));
    }

    /** What is on standard error besides the agent's lines, less the addresses in the names of lambdas. */
    static List<String> foreignLines(Output output) {
        return output.stderr()
                .lines()
                .filter(line -> !line.startsWith("[GPU-"))
                .map(line -> line.replaceAll("/0x\\p{XDigit}+", ""))
                .toList();
    }

    static void tool(String name, String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text, true);
        int status = ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments);
        assertThat(status).as("%s: %s", name, text).isZero();
    }

    static List<String> files(Path directory, String glob) {
        List<String> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, glob)) {
            files.forEach(file -> found.add(file.toString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat(found).as("%s in %s", glob, directory).isNotEmpty();
        return found;
    }

    static String path(List<String> entries) {
        return String.join(File.pathSeparator, entries);
    }

    private Path compileForJava8() {
        return compile(Built.TARGET.resolve("portable-" + version), "--release", "8", "-cp", jars());
    }
}
