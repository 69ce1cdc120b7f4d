package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import io.gpupass.it.harness.Wine;
import io.gpupass.it.opengl.GlOnWindows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A JDK and LWJGL's natives for Windows, in a folder with a space and an accent. */
class WineIT {
    private static final String FOLDER = "C:\\Jeux vid\u00e9o\\";
    private static final String AGENT = FOLDER + "gpupass.jar";
    private static final String CLASS_PATH = "demo.jar;Z:%s;Z:%s/lwjgl-opengl.jar;Z:%s/windows/*"
            .formatted(Built.HOST_CLASSES, Built.HOST_LIB, Built.TARGET);

    private static Wine wine;

    @BeforeAll
    static void install() throws IOException {
        wine = new Wine();
        try (Stream<Path> earlier = Files.list(wine.folder)) {
            for (Path file : earlier.toList()) {
                Files.delete(file);
            }
        }
        Files.copy(Built.AGENT_JAR, wine.folder.resolve("gpupass.jar"));
        Files.copy(Built.DEMO_JAR, wine.folder.resolve("demo.jar"));
    }

    private static Fork cli(String... arguments) {
        return wine.java("-jar", AGENT).args(arguments);
    }

    @Test
    void theDemosWindowIsRecordedAndEveryCommandReadsThat() throws IOException {
        String run = FOLDER + "d\u00e9mo 1.jfr";
        Output demo = wine.java("-javaagent:" + AGENT + "=on,draws=on,record=" + run, "-jar", "demo.jar")
                .args("--window", "--size", "64x64", "--frames", "60")
                .run();

        assertThat(demo.passLines()).as("%s", demo).singleElement().satisfies(line -> {
            assertThat(line.frames() + line.droppedFrames()).isEqualTo(60);
            assertThat(line.passes())
                    .isEqualTo(Map.of("shadow", 3.0, "geometry", 1.0, "bloom", 5.0, "composite", 1.0, "blit", 1.0));
        });
        assertThat(cli("summary", run).run().stdout()).contains("llvmpipe", "geometry");
        assertThat(cli("compare", run, run, "--by", "work").run().stdout()).isNotBlank();
        assertThat(cli("flame", run, "--format", "collapsed", "-o", "-").run().stdout())
                .contains("geometry;");
        cli("report", run).run();
        assertThat(Files.readString(wine.folder.resolve("d\u00e9mo 1.html"))).contains("geometry");
        cli("trace", run).run();
        assertThat(Files.readString(wine.folder.resolve("d\u00e9mo 1.json"))).contains("geometry");
    }

    @Test
    void runFindsABatchFileWithoutItsEndingAndReportsOnTheDemo() throws IOException {
        Files.writeString(
                wine.folder.resolve("play game.bat"),
                "@\"%JDK%\\bin\\java\" -XX:-PrintWarnings -jar demo.jar --size 64x64 --frames %1\r\n@exit /b 7\r\n");
        Output output = wine.java("-Djava.io.tmpdir=" + FOLDER, "-jar", AGENT, "run", "--", "play game", "60")
                .env("JDK", wine.javaHome)
                .allowAnyExit()
                .run();

        assertThat(output.exit()).as("%s", output).isEqualTo(7);
        assertThat(output.passLines()).isEmpty();
        String page = output.lines("Report: " + FOLDER).get(0).substring(("Report: " + FOLDER).length());
        assertThat(Files.readString(wine.folder.resolve(page))).contains("geometry");
        assertThat(wine.folder.toFile().list()).noneMatch(name -> name.startsWith("gpupass-run"));
    }

    @Test
    void openGlIsTimedThroughGlfwAndGdi() {
        Output output = wine.java("-javaagent:" + AGENT, "-cp", CLASS_PATH, GlOnWindows.class.getName())
                .env("GPU_PASS_TIMING", "1")
                .run();

        output.totals("glfw").assertExactly(GlOnWindows.FRAMES, Map.of("pass", 1));
        output.totals("gdi").assertExactly(GlOnWindows.FRAMES, Map.of("pass", 1));

        // Frames end at the left window, so the right one's last pass belongs to none.
        long frames = GlOnWindows.FRAMES;
        assertThat(output.totals("two windows").frames()).isEqualTo(frames);
        assertThat(output.totals("two windows").passes()).isEqualTo(Map.of("left", frames, "right", frames - 1));
        assertThat(output.messages("Set aside.*: 1[.]")).hasSize(1);
        assertThat(output.messages("Several swapchains"))
                .singleElement()
                .asString()
                .contains(output.fact("left"));
    }

    @Test
    void aJvmThatJpsDoesNotListIsAttachedToWatchedAndRecordedBesideAnOpenFile() throws IOException {
        Path open = Files.writeString(wine.folder.resolve("d\u00e9j\u00e0 vu.jfr"), "an earlier run");
        String name = open.getFileName().toString();
        try (Running host = wine.java("-XX:+PerfDisableSharedMem", "-cp", CLASS_PATH, OnWindows.class.getName(), name)
                .start()) {
            Output started = host.await("drawn 1.");
            String pid = started.fact("pid");

            Output refused = cli("attach", started.fact("shell")).allowAnyExit().run();
            assertThat(refused.exit()).isEqualTo(2);
            assertThat(refused.stderr()).contains("not a JVM");

            assertThat(cli("attach", pid, "interval=10,record=" + name).run().stdout())
                    .startsWith("Attached to process " + pid);
            host.await("Recording to");
            host.send("30");
            host.await("[GPU-PASS f#20]");
            assertThat(cli("top", pid, "--once").run().stdout()).containsPattern("x2\\.0 .*shadow");
            assertThat(cli("dump", pid, "-o", "jusqu'\u00e0 l\u00e0.jfr").run().stdout())
                    .startsWith("Wrote ");
            assertThat(Recordings.events(wine.folder.resolve("jusqu'\u00e0 l\u00e0.jfr")))
                    .containsKey("gpupass.Frame");
            Output output = host.finish();

            assertThat(output.fact("shell alive")).isEqualTo("true");
            assertThat(open).hasContent("an earlier run");
            String beside = name.replace(".jfr", "-" + pid + ".jfr");
            assertThat(output.messages(beside)).as("%s", output).isNotEmpty();
            Recordings.assertWhole(Recordings.summary(wine.folder.resolve(beside)), 30);
        }
    }
}
