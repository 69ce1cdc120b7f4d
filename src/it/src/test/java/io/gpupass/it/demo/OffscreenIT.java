package io.gpupass.it.demo;

import static io.gpupass.it.demo.Programs.demo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.harness.Running;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffscreenIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"SYSTEM, CURRENT", "CONDA, JAVA25"})
    void printsALineEverySixtyFramesAndThenTheTable(Driver driver, Java java) {
        Output output = demo("--frames", "185").on(driver).on(java).run();

        assertThat(output.passLines()).extracting(PassLine::frame).containsExactly(60L, 120L, 180L);
        assertThat(output.passLines()).allSatisfy(line -> {
            assertThat(line.frames()).isEqualTo(60);
            assertThat(line.passes()).isEqualTo(Map.of("shadow", 3.0, "geometry", 1.0, "bloom", 5.0, "composite", 1.0));
        });
        String table = output.stderr()
                .substring(output.stderr().indexOf('\n', output.stderr().indexOf("[GPU-PASS f#180]")));
        assertThat(table).contains("frames=185", "shadow", "geometry", "bloom", "composite");
        assertThat(output.stderr()).doesNotContain("WARNING");
    }

    @Test
    void aFrameHasTheSamePixelsWithTheAgentAndWithout() throws IOException {
        int[] bare = pixels(demo("--frames", "8").withoutAgent());

        assertThat(Arrays.stream(bare).distinct().count()).as("colours").isGreaterThan(1_000);
        assertThat(pixels(demo("--frames", "8").options("stats=on"))).isEqualTo(bare);
        assertThat(pixels(demo("--frames", "9").withoutAgent())).isNotEqualTo(bare);
    }

    @Test
    void aSlowerShadowPassLeavesThePictureAlone() throws IOException {
        assertThat(pixels(demo("--frames", "2", "--slow-shadow", "137.5").withoutAgent()))
                .isEqualTo(pixels(demo("--frames", "2").withoutAgent()));
    }

    @Test
    void aSlowerShadowPassDrawsThatManyMoreTriangles() {
        assertThat(shadowTriangles("10%") / shadowTriangles("0")).isCloseTo(1.1, withinPercentage(0.1));
    }

    @Test
    void withoutLabelsThePassesAreNamedAfterTheirStagesAndTheLeakAfterItsLine() {
        Output output = demo("--frames", "20", "--no-labels", "--leak")
                .options("interval=10,memory=on")
                .run();
        PassLine last = output.passLines().get(1);

        assertThat(last.entries())
                .extracting(item -> item.label().replaceFirst(" .*", ""))
                .containsOnly(
                        "Renderer.shadowStage",
                        "Renderer.geometryStage",
                        "Renderer.bloomStage",
                        "Renderer.compositeStage");
        assertThat(last.entries().stream().mapToDouble(PassLine.Item::passes).sum())
                .isEqualTo(10);
        assertThat(output.lines("[GPU-MEMORY f#20]"))
                .as("%s", output)
                .anyMatch(line -> line.contains(" change=+0.64MB"));
        assertThat(output.messages(" 1\\.3MB +20 buffers  Captions.update\\(Captions.java:"))
                .hasSize(1);
    }

    @Test
    void anInterruptedRunStillSavesItsScreenshot() throws IOException {
        Path file = folder.resolve("last.png");
        try (Running running =
                demo("--screenshot", file.toString()).options("interval=5").start()) {
            running.await("[GPU-PASS f#5]");
            assertThat(running.terminate().stderr()).doesNotContain("Exception");
        }
        assertThat(ImageIO.read(file.toFile()).getWidth()).isEqualTo(96);
    }

    @Test
    void aBadArgumentIsOneLineAndStatusTwo() {
        Output output = demo("--frames", "many").withoutAgent().allowAnyExit().run();

        assertThat(output.exit()).isEqualTo(2);
        assertThat(output.stderr()).hasLineCount(1).contains("--frames", "'many'");
    }

    @Test
    void aMissingDriverIsOneLineAndStatusOne() {
        String none = folder.resolve("none.json").toString();
        Output output = demo().withoutAgent()
                .withoutValidation()
                .env("VK_DRIVER_FILES", none)
                .env("VK_ICD_FILENAMES", none)
                .allowAnyExit()
                .run();

        assertThat(output.exit()).isEqualTo(1);
        assertThat(output.stderr()).hasLineCount(1).contains("no working Vulkan driver");
    }

    private double shadowTriangles(String extra) {
        String recording = folder.resolve("run" + extra.length() + ".jfr").toString();
        demo("--frames", "3", "--slow-shadow", extra)
                .options("stats=on,record=" + recording)
                .run();
        String summary =
                Fork.cli("summary", recording, "--format", "json").run().stdout();
        Matcher count = Pattern.compile("(?s)\"shadow\".*?\"clipperInvocations\"\\s*:\\s*(\\d+)")
                .matcher(summary);
        assertThat(count.find()).as(summary).isTrue();
        return Double.parseDouble(count.group(1));
    }

    private int[] pixels(Fork fork) throws IOException {
        Path file = Files.createTempFile(folder, "a frame", ".png");
        fork.args("--screenshot", file.toString()).run();
        BufferedImage image = ImageIO.read(file.toFile());
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }
}
