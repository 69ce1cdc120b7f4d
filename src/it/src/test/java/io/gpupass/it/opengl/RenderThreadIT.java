package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A busy machine adds hitches of its own, so these tests look at chosen frames only. */
@Alone
class RenderThreadIT {
    @TempDir
    Path folder;

    private Fork host(String scenario, String options) {
        return GlForks.host(RenderThread.class, scenario).options(options + ",record=" + folder.resolve("run.jfr"));
    }

    /** Returns the lines of one frame that tell of a hitch or a pause. */
    private static String about(Output output, int frame) {
        return output.stderr()
                .lines()
                .filter(line -> line.matches("\\[GPU-(HITCH|STACK|PAUSE) f#" + frame + "].*"))
                .collect(Collectors.joining("\n"));
    }

    private Fork cli(String command, String... options) {
        return Fork.cli(command, folder.resolve("run.jfr").toString()).args(options);
    }

    private String flame(String... options) throws IOException {
        Path file = folder.resolve("flame.collapsed");
        cli("flame", options).args("-o", file.toString()).run();
        return Files.readString(file);
    }

    /** Adds up the milliseconds of the collapsed stacks that have this text in them. */
    private static double ms(String collapsed, String text) {
        return collapsed
                        .lines()
                        .filter(line -> line.contains(text))
                        .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                        .sum()
                / 1e6;
    }

    @Test
    void everyOutputDividesTheFrameOnWhicheverThreadDraws() throws IOException {
        Output output;
        try (Running game = host("profiled", "cpu=on,interval=50").start()) {
            game.await("played");
            assertThat(Fork.cli("top", "--once", Long.toString(game.pid()))
                            .run()
                            .stdout())
                    .contains("render thread: java=", "RenderThread.animate");
            output = game.terminate();
        }

        List<String> lines = output.lines("[GPU-CPU");
        assertThat(lines)
                .as("%s", output)
                .hasSize(2)
                .allMatch(line -> line.matches("\\[GPU-CPU f#\\d+] frame=[\\d.]+ms java=[\\d.]+ms driver=[\\d.]+ms"
                        + " waiting=[\\d.]+ms( \\| \\S+ [\\d.]+ms)+ \\| samples: \\d+"));
        assertThat(lines.get(0)).contains("RenderThread.pick>glReadPixels ", "RenderThread.limit>sleep ");
        assertThat(lines.get(1)).contains("RenderThread.animate ", "RenderThread.saveGame ");
        assertThat(output.messages("% +\\d+ +RenderThread.think$")).hasSize(1);

        CompositeData cpu = (CompositeData) output.bean("end").get("Cpu");
        double frameMs = (double) cpu.get("frameMs");
        assertThat(cpu.get("frames")).isEqualTo(2L * RenderThread.WARM_UP);
        assertThat((double) cpu.get("javaMs") + (double) cpu.get("driverMs") + (double) cpu.get("waitingMs"))
                .isCloseTo(frameMs, within(1e-6));

        String all = flame("--of", "cpu");
        assertThat(ms(all, "")).isCloseTo(frameMs / (2 * RenderThread.WARM_UP), within(0.01));
        assertThat(all).contains("RenderThread.play;RenderThread.pick;glReadPixels ");
        assertThat(ms(all, ".think")).isPositive();
        String hitches = flame("--of", "hitches", "--lines");
        assertThat(hitches).containsPattern("RenderThread.play:\\d+;RenderThread.saveGame:\\d+");
        assertThat(ms(hitches, ".saveGame")).isGreaterThan(5 * ms(hitches, ".animate"));
    }

    @Test
    void hitchesStayTrue() throws IOException {
        Output output = host("game", "interval=1,skip=RenderThread.spin").run();

        for (int frame = 5; frame <= RenderThread.PERIODIC; frame += 5) {
            assertThat(about(output, RenderThread.WARM_UP + frame))
                    .as("%s", output)
                    .contains("cause=cpu");
        }
        assertThat(about(output, RenderThread.WARM_UP + RenderThread.PERIODIC)).contains("] RenderThread.loadChunk(");
        assertThat(about(output, RenderThread.INPUT))
                .matches("\\[GPU-PAUSE f#120] waited=1\\d{3}\\.\\d+ms \\| RenderThread.awaitInput\\(.*");
        assertThat(about(output, RenderThread.LOADER)).contains("cause=cpu", "] RenderThread.awaitLoader(");
        assertThat(about(output, RenderThread.PICK)).contains("[GPU-HITCH", "] RenderThread.pick(");
        assertThat(about(output, RenderThread.MESHES)).contains("cause=unknown");
        assertThat(output.messages("queries=1024 would do")).hasSize(1);
        assertThat(output.lines("[GPU-CPU")).isEmpty();

        assertThat(ms(flame("--of", "hitches"), ".loadChunk")).isPositive();
        Output refused = cli("flame", "--of", "cpu").allowAnyExit().run();
        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.stderr()).contains("record with cpu=on");
    }

    @Test
    void waitingForEventsIsNoHitchNoLowAndNotTheCpusLimit() {
        Output output = host("editor", "interval=10,detail=on").withDisplay().run();

        assertThat(about(output, 60)).as("%s", output).isEmpty();
        assertThat(about(output, 70)).matches("\\[GPU-PAUSE f#70] .* \\| RenderThread.editor\\(.*");
        assertThat(output.lines("[GPU-FRAME").stream().skip(3)).hasSize(6).noneMatch(line -> line.contains("=cpu"));
        assertThat(cli("summary").run().stdout()).contains("The longest pause took", "RenderThread.editor(");
        Matcher low = Pattern.compile("\"low1PercentFps\" ?: ?([\\d.]+)")
                .matcher(cli("summary", "--format", "json").run().stdout());
        assertThat(low.find()).isTrue();
        assertThat(Double.parseDouble(low.group(1)))
                .as("above that of the pause")
                .isGreaterThan(1);
    }

    @Test
    void onJMonkeyEngineATextureLoadNamesTheGamesMethod() throws IOException {
        ImageIO.write(
                new BufferedImage(3000, 3000, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("level.png").toFile());
        Fork game = Fork.java(
                "-cp",
                GlForks.classPath("engines", "*.jar"),
                "io.gpupass.it.opengl.engines.JmeLoading",
                folder.toString());

        Output output = GlForks.onLlvmpipe(game)
                .withDisplay()
                .jvm("-Xmn256m")
                .options("interval=1")
                .run();

        assertThat(output.lines("[GPU-STACK"))
                .as("%s", output)
                .anyMatch(line -> line.matches(
                        ".*] JmeLoading.enterLevel\\(JmeLoading.java:\\d+\\) < JmeLoading.simpleUpdate.*"));
    }
}
