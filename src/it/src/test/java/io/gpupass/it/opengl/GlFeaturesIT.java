package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.harness.Running;
import io.gpupass.it.probe.Jmx;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Alone
class GlFeaturesIT {
    private static final Map<String, Integer> ONE_PASS = Map.of("pass", 1);

    @Test
    void statisticsAreCountedUntilTheProgramCountsItself() {
        Output output = GlForks.host(GlFeatures.class, "statistics", "ownStatistics", "earlyStatistics")
                .options("stats=on")
                .run();

        GlForks.assertClean(output, "statistics");
        Report report = output.totals("statistics").assertExactly(FRAMES, Map.of("compute", 1, "render", 1));
        assertThat(report.entry("compute").statistics()).containsEntry("computeInvocations", 20L * FRAMES);
        assertThat(report.entry("render").statistics())
                .containsEntry("vertexInvocations", 3L * FRAMES)
                .containsEntry("fragmentInvocations", Long.parseLong(output.fact("fragments")) * FRAMES);

        GlForks.assertClean(output, "ownStatistics");
        output.totals("ownStatistics").assertExactly(FRAMES, Map.of("compute", 1, "render", 1));
        assertThat(output.totals("ownStatistics").entry("render").statistics()).isEmpty();
        assertThat(output.fact("vertices")).isEqualTo("3");

        GlForks.assertClean(output, "earlyStatistics");
        output.totals("earlyStatistics").assertExactly(FRAMES, ONE_PASS);
        assertThat(output.fact("earlyVertices")).isEqualTo(String.valueOf(3 * FRAMES));
        assertThat(output.messages("statistics queries of its own")).hasSize(2);
    }

    @Test
    void neitherStatisticsWithoutComputeShadersNorAStopRaiseAnError() {
        Output output = GlForks.host(GlFeatures.class, "plain", "stopped")
                .env("MESA_GL_VERSION_OVERRIDE", "3.3")
                .env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader")
                .options("stats=on")
                .run();

        GlForks.assertClean(output, "plain");
        output.totals("plain").assertExactly(FRAMES, ONE_PASS);
        assertThat(output.messages("stats=on has no effect")).hasSize(2);
        GlForks.assertClean(output, "stopped");
        assertThat(output.messages("Timing has stopped")).hasSize(1);
    }

    @Test
    void drawsReachTheFlameGraphThroughARecording(@TempDir Path folder) {
        String file = folder.resolve("run.jfr").toString();
        Output output = GlForks.host(GlFeatures.class, "draws")
                .options("draws=on,record=" + file)
                .run();

        GlForks.assertClean(output, "draws");
        output.totals("draws").assertExactly(FRAMES, Map.of("main", 1));
        String flame = Fork.cli("flame", file, "--format", "collapsed", "-o", "-")
                .run()
                .stdout();
        assertThat(flame.lines().max(Comparator.comparingLong(line -> Long.parseLong(line.replaceAll(".* ", "")))))
                .get()
                .asString()
                .as(flame)
                .matches("main;.*;GlFeatures.water;Paint.draw;waves \\d+");
    }

    @Test
    void tenThousandDrawsAreDividedWithin120Frames() {
        Output output = GlForks.host(GlFeatures.class, "crowd")
                .options("draws=on,interval=120")
                .run();

        assertThat(output.lines("[GPU-DRAW f#120] pass=main"))
                .as("%s", output)
                .singleElement()
                .asString()
                .contains("| GlFeatures.grass ", "| Paint.draw ");
        // The first frame walks 1,024 stacks and the 64 of the quick sweep stand for all, which makes a mean of 9,861.
        assertThat(output.lines("[GPU-BATCH f#120]"))
                .containsExactly(
                        "[GPU-BATCH f#120] pass=main | GlFeatures.grass 9861 draws | <no stack> 138 draws of 0 triangles");
    }

    @Test
    void theTagOfADroppedPassEndsWithIt() {
        Output output = GlForks.host(GlFeatures.class, "twoPasses")
                .options("draws=on,queries=2,tag=GlFeatures.water")
                .run();

        assertThat(output.totals("twoPasses").droppedPasses()).isEqualTo(FRAMES);
        assertThat((String) output.bean("twoPasses").get("Flame"))
                .contains("GlFeatures.terrain")
                .doesNotContain("GlFeatures.water");
    }

    @Test
    void aTagThatADroppedPassDidNotUseGoesToTheNextPass() {
        Output output = GlForks.host(GlFeatures.class, "earlyTag")
                .options("draws=on,queries=2,tag=GlFeatures.prepareTerrain")
                .run();

        assertThat(output.totals("earlyTag").droppedPasses()).isEqualTo(FRAMES);
        assertThat((String) output.bean("earlyTag").get("Flame")).contains("Paint.draw;GlFeatures.prepareTerrain;");
    }

    @Test
    void onLlvmpipeAPassHasTheTimeOfAllItsTilesAndNotTheProgramsOwn() {
        Output output = GlForks.host(GlFeatures.class, "tiles").run();

        Report report = output.totals("tiles").assertExactly(FRAMES, Map.of("costly", 1, "cheap", 1));
        assertThat(report.entry("costly").number("p50Ms"))
                .isGreaterThan(Double.parseDouble(output.fact("leastWallMs")) / 2);
        assertThat(report.entry("cheap").number("p50Ms")).isLessThan(GlFeatures.SLEEP_MS);
    }

    @Test
    void theWaitInAnUnseenSwapIsBlockedTimeAndNoPassesTime() {
        Output output = GlForks.host(GlFeatures.class, "slowSwap")
                .options("frame=GlFeatures.slowSwap")
                .run();

        Report report = output.totals("slowSwap").assertExactly(FRAMES, Map.of("first", 1, "last", 1));
        assertThat(report.entry("last").number("p50Ms")).isLessThan(GlFeatures.SLEEP_MS);
        assertThat(report.number("blockedMs")).isGreaterThanOrEqualTo(FRAMES * GlFeatures.SLEEP_MS);
    }

    @Test
    void compilingIsAPipelineHitch() {
        Output output =
                GlForks.host(GlFeatures.class, "compile").options("interval=1").run();

        assertThat(output.lines("[GPU-HITCH f#91]"))
                .as("%s", output)
                .first()
                .asString()
                .contains("cause=pipeline");
    }

    @Test
    void theBeansOperationsWorkOnTheContextsThread() {
        Output output = GlForks.host(GlFeatures.class, "measure", "endFrame").run();

        assertThat(output.fact("measured")).isEqualTo("complete [frames=1 dropped=0 {before=1, before/inside=1}]");
        GlForks.assertClean(output, "endFrame");
        assertThat(output.fact("flushed0")).isEqualTo("true");
        output.totals("flushed").assertExactly(FRAMES, ONE_PASS);
    }

    @Test
    void anUnseenSwapGetsOneMessage() {
        try (Running host = GlForks.host(GlFeatures.class, "unseenSwap")
                .jvm("-Dlinger=true")
                .start()) {
            host.await("No frame end seen yet");
            Output output = host.finish();

            assertThat(output.bean("lingered").status()).contains("frame=Class.method");
            assertThat(output.messages("No frame end seen yet")).hasSize(1);
            assertThat(output.passLines()).isEmpty();
        }
    }

    @Test
    void aNativeMethodOrAFinishCanEndFrames() {
        for (String end : new String[] {"JNI.callPPI", "submit"}) {
            Output output = GlForks.host(GlFeatures.class, "unseenSwap")
                    .options("frame=" + end)
                    .run();

            GlForks.assertClean(output, "unseenSwap");
            output.totals("unseenSwap").assertExactly(FRAMES, ONE_PASS);
        }
    }

    @Test
    void vulkanKeepsTheMainBeanEvenIfItComesSecond() {
        Output output = GlForks.host(GlFeatures.class, "bothApis").run();

        GlForks.assertClean(output, "bothApis");
        Report main = output.totals("both").assertExactly(FRAMES, Map.of("main", 1));
        Report second = output.beans("both").get(Jmx.BEAN + ",device=2").report("Totals");
        assertThat(main.text("api")).isEqualTo("vulkan");
        assertThat(main.number("deviceNumber")).isOne();
        assertThat(second.assertExactly(FRAMES, Map.of("overlay", 1)).text("api"))
                .isEqualTo("opengl");
    }

    @Test
    void framesEndAtTheSwapOfEachWindowSystem() {
        Output output = GlForks.host(GlWindows.class).withDisplay().run();

        for (String system : new String[] {"glfw", "glx", "sdl"}) {
            output.totals(system).assertExactly(FRAMES, ONE_PASS);
        }
    }
}
