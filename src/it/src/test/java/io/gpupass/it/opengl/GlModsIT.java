package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.mods.Modded;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What launchers do to a game: mods, an AOT cache, and no way to set a variable. */
class GlModsIT {
    @Test
    void anAotCacheGetsTheCureAndTheCureWorks(@TempDir Path folder) {
        String jar = folder.resolve("game.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "-c0f", jar, "-C", Built.HOST_CLASSES.toString(), "io/gpupass/it/opengl");
        String path =
                jar + File.pathSeparator + GlForks.jars("lib", "lwjgl{,-egl,-natives-*,-opengl,-opengl-natives-*}.jar");
        Supplier<Fork> game = () -> GlForks.onLlvmpipe(Fork.java("-cp", path, GlPortable.class.getName()))
                .on(Java.JAVA25)
                .options("interval=" + GlPortable.FRAMES)
                .in(folder);
        game.get()
                .withoutAgent()
                .jvm("-XX:AOTCacheOutput=game.aot", "--add-modules=java.instrument")
                .run();

        assertThat(game.get().jvm("-XX:AOTCache=game.aot").run().messages())
                .singleElement()
                .asString()
                .contains("AOT cache", "Add -XX:AOTMode=off");
        assertThat(game.get()
                        .jvm("-XX:AOTCache=game.aot", "-XX:AOTMode=off")
                        .run()
                        .passLines())
                .singleElement()
                .returns(GlPortable.FRAMES, PassLine::frames);
    }

    @Test
    void aPassHasTheNamesOfTheModAndItsMethod() {
        String path = String.join(
                File.pathSeparator,
                Built.HOST_CLASSES.resolve("mods").toString(),
                GlForks.classPath("lib", "*.jar"),
                GlForks.jars("mixin", "*.jar"));
        Output output = GlForks.onLlvmpipe(Fork.java("-cp", path, Modded.class.getName(), "shade", "3d-clouds"))
                .env("GPU_PASS_TIMING", null)
                .options("on")
                .run();

        assertThat(output.fact("methods"))
                .containsPattern("handler\\$\\w{6}\\$shade\\$renderShadows")
                .containsPattern("md\\w{6}\\$shade\\$lambda");
        assertThat(output.messages("option")).isEmpty();
        output.totals("end")
                .assertExactly(
                        Modded.FRAMES,
                        Map.of(
                                "Level.render", 1,
                                "Level.shade$renderShadows", 1,
                                "Level.shade$composite", 1,
                                "Level.shade$bloom", 1,
                                "Level.3d-clouds$renderShadows", 1,
                                "Level.3d-clouds$drawSky", 1));
    }
}
