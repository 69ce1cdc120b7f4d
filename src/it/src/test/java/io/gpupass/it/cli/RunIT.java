package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands {@code run} and {@code dump}. The program is started by a shell script, as a launcher would. */
class RunIT {
    private static final String SECRET = "s3cret-of-the-user";

    private Path folder;
    private Path out;
    private Path jar;

    @BeforeEach
    void makeFolders(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("Jeux d'\u00e9t\u00e9, 100%p"));
        out = folder.resolve("r\u00e9sultats 1");
        jar = Files.copy(Built.AGENT_JAR, folder.resolve("gpupass.jar"));
    }

    /** In the script, {@code java} starts a JVM, and {@code game} starts {@link Recorded}. */
    private Fork run(Java java, String script, String... options) {
        String functions = """
                java() { "$JDK/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.io.tmpdir="$TMP" "$@"; }
                game() { java $FLAGS -cp "$CLASSES" %s "$@"; }
                """.formatted(Recorded.class.getName());
        return Fork.jar(jar, "run", "-o", out.toString())
                .args(options)
                .args("--", "sh", "-c", functions + script)
                .withoutAgent()
                .allowAnyExit()
                .in(folder)
                .env("JDK", java.home().toString())
                .env("TMP", folder.getParent().toString())
                .env("CLASSES", Built.HOST_CLASSES + ":" + Built.HOST_LIB + "/*");
    }

    private static List<Path> files(Path parent) throws IOException {
        try (Stream<Path> files = Files.list(parent)) {
            return files.sorted().toList();
        }
    }

    /** Checks that the one JVM that drew has left a report and a recording, and returns the recording. */
    private Path recordingOf(Output output) throws IOException {
        List<Path> files = files(out);
        assertThat(files).as("%s", output).hasSize(2);
        assertThat(output.stderr()).contains("Recording: " + files.get(1), "Report: " + files.get(0));
        assertThat(Files.readString(files.get(0))).contains("shadow");
        return files.get(1);
    }

    private static ProcessHandle game(Running run) {
        return ProcessHandle.of(run.pid())
                .orElseThrow()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("java"))
                .findAny()
                .orElseThrow();
    }

    @Test
    void theProgramKeepsItsStreamsAndStatusAndOnlyTheJvmThatDrewLeavesFiles() throws IOException {
        try (Running run = run(Java.CURRENT, "java -version; game stdin; exit 7", "name=no.Such.method")
                .start()) {
            // The frames alone could be over before the render thread's first sample.
            run.send("100\nstall\n30");
            Output output = run.finish();

            assertThat(output.exit()).isEqualTo(7);
            assertThat(output.stdout()).isEqualTo("drawn 100.\ndrawn 130.\n");
            assertThat(output.stderr()).doesNotContain("[GPU-", "nothing drew");
            // The rule has had no effect in either JVM, which matters only in the one that drew.
            assertThat(output.lines("gpupass: ")).singleElement().asString().contains("no.Such.method");
            Path recording = recordingOf(output);
            Recordings.assertWhole(Recordings.summary(recording), 130);
            List<String> findings = output.stderr()
                    .lines()
                    .dropWhile(line -> !line.startsWith("Recording: "))
                    .skip(1)
                    .takeWhile(line -> !line.startsWith("Report: "))
                    .toList();
            assertThat(findings).isNotEmpty();
            assertThat(Fork.cli("summary", recording.toString()).run().stdout().lines())
                    .containsSequence(findings);
            assertThat(Recordings.events(recording))
                    .containsKeys("gpupass.DrawNode", "gpupass.CpuShare", "gpupass.Memory");
        }
    }

    @Test
    void aProgramThatItsLauncherLeftRunningIsAwaitedAndASignalEndsIt() throws IOException {
        try (Running run = run(Java.CURRENT, "game 20 1000000000 & read line", "interval=10", "memory=off")
                .start()) {
            run.await("[GPU-PASS f#20]");
            ProcessHandle game = game(run);
            try {
                awaitDump(game, folder.resolve("started.jfr"));
                run.send("");
                run.await("waiting for process " + game.pid());
                ProcessHandle.of(run.pid()).orElseThrow().destroy();
                Output output = run.finish();

                assertThat(output.exit()).isZero();
                assertThat(output.stderr()).doesNotContain("had recorded");
                assertThat(Recordings.events(recordingOf(output))).doesNotContainKey("gpupass.Memory");
            } finally {
                game.destroyForcibly();
            }
        }
    }

    /** Flight Recorder starts in the background, and writes about once a second. */
    private static void awaitDump(ProcessHandle game, Path file) {
        Output dump;
        int tries = 0;
        do {
            dump = Fork.cli("dump", Long.toString(game.pid()), "-o", file.toString())
                    .allowAnyExit()
                    .run();
        } while (!dump.stdout().equals("Wrote " + file + "\n") && ++tries < 30);
        assertThat(dump.stdout()).as("%s", dump).isEqualTo("Wrote " + file + "\n");
    }

    @Test
    void aDumpAndWhatAKillLeavesHoldNothingOfAnotherRecording() throws IOException {
        try (Running run = run(Java.JAVA25, "game spawn 30 stdin")
                .env("FLAGS", "-XX:StartFlightRecording -Dtoken=" + SECRET)
                .env("TOKEN", SECRET)
                .start()) {
            run.await("drawn 30.");
            ProcessHandle game = game(run);
            Path dump = folder.resolve("so far.jfr");
            awaitDump(game, dump);
            game.destroyForcibly();
            Output output = run.finish();

            assertThat(output.exit()).isEqualTo(137);
            assertThat(output.stderr()).contains("ended without writing its recording");
            for (Path file : List.of(dump, recordingOf(output))) {
                assertThat(text(file)).doesNotContain(SECRET);
                assertThat(Recordings.events(file).keySet())
                        .contains("gpupass.Frame")
                        .allMatch(type -> type.matches("gpupass\\..*|jdk\\.(GarbageCollection|GC.*|DataLoss)"));
            }
            // The user's own recording is left where Flight Recorder put it.
            Path chunks = files(folder.getParent()).stream()
                    .filter(path -> path.toString().endsWith("_" + game.pid()))
                    .findAny()
                    .orElseThrow();
            assertThat(text(files(chunks).get(0))).contains(SECRET);
        }
    }

    private static String text(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }

    @Test
    void itSaysWhyNothingDrewAndAServerThatKeptTheVariableGetsNoAgent() throws IOException {
        Output noJvm = run(Java.CURRENT, "echo \"$JAVA_TOOL_OPTIONS\"")
                .env("JAVA_TOOL_OPTIONS", "-Dmine=1")
                .run();
        assertThat(noJvm.stderr()).contains("nothing drew", "started no program on Java 17");
        assertThat(noJvm.stdout()).endsWith(" -Dmine=1\n");
        assertThat(Fork.java("-version")
                        .withoutAgent()
                        .env("JAVA_TOOL_OPTIONS", noJvm.stdout().strip())
                        .jvm("-verbose:class")
                        .run()
                        .stdout())
                .contains("io.gpupass.boot.Agent")
                .doesNotContain("io.gpupass.Wiring");

        // Gradle's daemon is known by its main class, and is not counted.
        assertThat(run(Java.CURRENT, "java -version; java org.gradle.launcher.daemon.bootstrap.GradleDaemon")
                        .run()
                        .stderr())
                .contains("started 1 JVM, and none of them loaded LWJGL");
        assertThat(run(Java.CURRENT, "game logging").run().stderr())
                .contains("no frame of process", "No Vulkan device")
                .doesNotContain(".jfr");
        assertThat(files(out)).isEmpty();
    }
}
