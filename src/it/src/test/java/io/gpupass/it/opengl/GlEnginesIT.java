package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real engines, in a window. Each scene has 20 frames, and its second line is past all that happens only at the start. */
class GlEnginesIT {
    @Test
    void jMonkeyEngineWithShadowsAndBloom() {
        Output output = run("JmeScene", "draws=on");

        assertSecondLine(
                output,
                Map.of(
                        "Default",
                        2.0,
                        "Default/DirectionalLightShadowRenderer",
                        2.0,
                        "Default/Bloom",
                        1.0,
                        "Default/HGaussianBlur",
                        1.0,
                        "Default/VGaussianBlur",
                        1.0,
                        "Default/Bloom Final",
                        1.0));
        assertDraws(output, "Default", "floor", "ball");
        assertThat(output.passLines().get(0).passes()).containsKey("JmeScene.pick");
    }

    @Test
    void libGdxWithAFramebuffer() {
        Output output = run("GdxScene", "draws=on");

        assertSecondLine(output, Map.of("GdxScene.drawWorld", 1.0, "GdxScene.drawScreen", 1.0));
        assertDraws(output, "GdxScene.drawWorld", "crate", "GdxScene.drawCircles");
    }

    @Test
    void libGdxThroughAngle(@TempDir Path folder) throws IOException {
        // On Linux, GLFW and LWJGL take the system's libraries unless ANGLE's come first under the same names.
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(GlForks.jars("engines", "gdx-lwjgl3-angle*.jar")))) {
            Files.copy(jar.getPath("linux64/libEGL.so"), folder.resolve("libEGL.so.1"));
            Files.copy(jar.getPath("linux64/libGLESv2.so"), folder.resolve("libGLESv2.so"));
            Files.createSymbolicLink(folder.resolve("libGLESv2.so.2"), Path.of("libGLESv2.so"));
        }
        Output output = fork("GdxScene", "draws=on")
                .jvm("-Dangle=true")
                .env("ANGLE_DEFAULT_PLATFORM", "gl")
                .env("LD_LIBRARY_PATH", folder.toString())
                .run();

        assertThat(output.toString()).contains("Timing ANGLE (");
        assertSecondLine(output, Map.of("GdxScene.drawWorld", 1.0, "GdxScene.drawScreen", 1.0));
        assertDraws(output, "GdxScene.drawWorld", "crate");
    }

    @Test
    void libGdxWithTwoScreensAndOneSpriteBatch() {
        Output output = run("GdxScreens", "draws=off");
        // The engine clears and swaps twice while main opens the window, so each screen begins two frames late.
        assertThat(output.passLines())
                .as("%s", output)
                .extracting(PassLine::passes)
                .containsExactly(
                        Map.of("GdxScreens.main", 0.2, "MenuScreen.render", 0.8),
                        Map.of("MenuScreen.render", 1.0),
                        Map.of("MenuScreen.render", 0.2, "LevelScreen.render", 0.8),
                        Map.of("LevelScreen.render", 1.0));
    }

    private static Output run(String scene, String options) {
        return fork(scene, options).run();
    }

    private static Fork fork(String scene, String options) {
        Fork fork = Fork.java("-cp", GlForks.classPath("engines", "*.jar"), "io.gpupass.it.opengl.engines." + scene);
        return GlForks.onLlvmpipe(fork).withDisplay().options("interval=10," + options);
    }

    /** The names are those of the whole run. A window has none if a stall has slowed the frames of its samples. */
    private static void assertDraws(Output output, String pass, String... draws) {
        assertThat(output.lines("[GPU-DRAW f#20] pass=" + pass + " |")).hasSize(1);
        for (String draw : draws) {
            assertThat(output.messages(" " + pass + ": " + draw + "$"))
                    .as("%s in %s", draw, output)
                    .hasSize(1);
        }
    }

    private static void assertSecondLine(Output output, Map<String, Double> passes) {
        assertThat(output.passLines()).as("%s", output).hasSize(2);
        PassLine line = output.passLines().get(1);
        assertThat(line.passes()).as("%s", output).isEqualTo(passes);
        assertThat(line.frames()).isEqualTo(10);
        assertThat(line.droppedPasses() + line.droppedFrames()).isZero();
        assertThat(output.messages("engine")).isEmpty();
    }
}
