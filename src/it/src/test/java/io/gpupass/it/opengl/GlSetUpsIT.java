package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.harness.Running;
import io.gpupass.it.jvm.Loaders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The JVMs, class loaders, bindings and contexts in which OpenGL is timed, and those in which it is not. */
class GlSetUpsIT {
    private static final String ONE_LINE = "interval=" + GlPortable.FRAMES;
    private static final String NEWEST = "lwjgl{,-egl,-natives-*,-opengl,-opengl-natives-*}.jar";

    @Test
    void theOldestAndTheNewestLwjglInFilteringLoaders() {
        Output output = GlForks.onLlvmpipe(Fork.java("-cp", Built.HOST_CLASSES.toString(), Loaders.class.getName()))
                .jvm("-Dhost=" + GlPortable.class.getName())
                .args(GlForks.classPath("bindings", "*-3.2.3*.jar"), GlForks.classPath("lib", NEWEST))
                .options(ONE_LINE + ",memory=on")
                .run();

        // Both draw on one GPU, so the swaps of one end the frames, and the other's passes join them.
        assertThat(output.passLines()).as("%s", output).singleElement().satisfies(line -> {
            assertThat(line.passes()).containsOnlyKeys("shadow", "scene");
            assertThat(line.passes().values()).allMatch(perFrame -> perFrame > 1 && perFrame <= 2);
        });
    }

    /** LWJGL deadlocks if it looks up a library's path while another thread loads one. */
    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "JAVA25"})
    void theAgentLoadsNoNativeLibraryOnceLwjglRuns(Java java, @TempDir Path directory) {
        Output output = GlForks.host(GlPortable.class)
                .on(java)
                .jvm("-Xlog:library")
                .in(directory)
                .options("draws=on,memory=on,cpu=on,record=run.jfr")
                .run();

        List<String> loads = output.stdout()
                .lines()
                .filter(line -> line.contains("Loaded library"))
                .toList();
        assertThat(loads).anyMatch(line -> line.contains("libmanagement_ext"));
        assertThat(loads.stream().dropWhile(line -> !line.contains("liblwjgl")))
                .isNotEmpty()
                .allMatch(line -> line.contains("liblwjgl"));
    }

    @Test
    void aLoaderIsUnloadedOnceItsContextIsGone(@TempDir Path directory) {
        Output output = GlForks.onLlvmpipe(Fork.java("-cp", Built.HOST_CLASSES.toString(), Loaders.class.getName()))
                .jvm("-Dhost=" + GlPortable.class.getName(), "-Dunload=true")
                .args(GlForks.classPath("lib", NEWEST))
                .in(directory)
                .options(ONE_LINE + ",draws=on,memory=on,cpu=on,record=run.jfr")
                .run();

        assertThat(output.fact("unloaded")).isEqualTo("1");
        assertThat(output.passLines()).singleElement().satisfies(GlSetUpsIT::assertWhole);
    }

    @Test
    void onTheModulePathOfJava25() {
        Fork fork = Fork.java("-cp", Built.HOST_CLASSES.toString(), GlPortable.class.getName())
                .jvm("-p", GlForks.jars("lib", NEWEST), "--add-modules=ALL-MODULE-PATH");

        assertTimed(GlForks.onLlvmpipe(fork).on(Java.JAVA25).options(ONE_LINE).run());
    }

    @Test
    void everyClassIsWovenAndNoDrawIsMissed() {
        for (String path : List.of(GlForks.classPath("bindings", "*-3.2.3*.jar"), GlForks.classPath("lib", NEWEST))) {
            Output output = GlForks.onLlvmpipe(Fork.java("-cp", path, GlEveryClass.class.getName()))
                    .options(ONE_LINE + ",stats=on")
                    .run();

            assertThat(output.fact("unhooked")).isEmpty();
            assertTimed(output);
        }
    }

    @Test
    void aLateAttachBeforeOpenGlSeesEveryCall() {
        assertTimed(attachBeforeOpenGl());
    }

    @Test
    void aLaterOneRefuses() {
        Output output;
        try (Running host =
                GlForks.host(GlPortable.class, "loaded").withoutAgent().start()) {
            host.await("waiting");
            String pid = String.valueOf(host.pid());
            Output refused = Fork.cli("attach", pid).allowAnyExit().run();
            assertThat(refused.exit()).isEqualTo(2);
            assertThat(refused.stdout()).isEmpty();
            assertThat(refused.stderr())
                    .contains("nothing was attached", "loaded OpenGL", "Restart it with -javaagent");

            assertThat(Fork.cli("attach", "--force", pid).run().stdout())
                    .contains("Attached", "Its OpenGL calls cannot be timed");
            host.send("go");
            output = host.finish();
        }

        assertThat(output.messages())
                .as("%s", output)
                .singleElement()
                .asString()
                .endsWith("Restart the program with -javaagent.");
        assertThat(output.passLines()).isEmpty();
    }

    @Test
    void anOldContextNeedsTheTimerExtension() {
        Output with = refusals()
                .env("MESA_GL_VERSION_OVERRIDE", "2.1")
                .options("interval=" + GlScenarios.FRAMES)
                .run();
        Output elapsed = refusals()
                .env("MESA_GL_VERSION_OVERRIDE", "2.1")
                .env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_timer_query")
                .options("interval=" + GlScenarios.FRAMES)
                .run();
        Output without = refusals()
                .env("MESA_GL_VERSION_OVERRIDE", "2.1")
                .env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_timer_query -GL_EXT_timer_query")
                .run();

        assertThat(with.fact("version")).startsWith("2.1");
        assertThat(with.passLines())
                .singleElement()
                .extracting(PassLine::frames)
                .isEqualTo(GlScenarios.FRAMES);
        assertThat(elapsed.passLines()).singleElement().satisfies(line -> {
            // llvmpipe may give a wrong time for a context's first elapsed query.
            assertThat(line.droppedFrames()).isLessThanOrEqualTo(1);
            assertThat(line.frames() + line.droppedFrames()).isEqualTo(GlScenarios.FRAMES);
        });
        assertThat(elapsed.messages("has no timestamps")).hasSize(1);
        assertThat(elapsed.fact("error")).isEqualTo("0");
        assertThat(without.messages()).singleElement().asString().contains("neither OpenGL 3.3 nor an extension");
        assertThat(without.fact("error")).isEqualTo("0");
    }

    @Test
    void foreignBindingsGetOneSentenceEach(@TempDir Path folder) throws IOException {
        Path relocated = Files.writeString(
                folder.resolve("GLCapabilities.java"), "package shaded.lwjgl.opengl; class GLCapabilities {}");
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-d", folder.toString(), relocated.toString());
        String path = String.join(
                File.pathSeparator,
                GlForks.classPath("lib", "*.jar"),
                GlForks.jars("bindings", "{jogl,gluegen}*.jar"),
                folder.toString());

        Output output = GlForks.onLlvmpipe(Fork.java("-cp", path, GlRefusals.class.getName()))
                .args("com.jogamp.opengl.GLProfile")
                .args("shaded.lwjgl.opengl.GLCapabilities")
                .run();

        assertThat(output.messages().subList(0, 4))
                .satisfiesExactly(
                        message -> assertThat(message).contains("JOGL"),
                        message -> assertThat(message).contains("relocated LWJGL"),
                        message -> assertThat(message).startsWith("Timing llvmpipe"),
                        message -> assertThat(message).contains("cannot find its current context"));
        assertThat(output.bean("foreign").status())
                .startsWith("Timing llvmpipe")
                .contains("cannot find");
    }

    @Test
    void lwjgl2GetsOneSentence() {
        Output output = Fork.java(
                        "-cp", GlForks.classPath("bindings", "lwjgl-2*.jar"), GlRefusals.Lwjgl2.class.getName())
                .run();

        assertThat(output.messages())
                .as("%s", output)
                .singleElement()
                .asString()
                .contains("LWJGL 2");
        assertThat(output.fact("thrown")).doesNotContain("VerifyError");
    }

    private static Fork refusals() {
        return GlForks.host(GlRefusals.class);
    }

    private static Output attachBeforeOpenGl() {
        try (Running host =
                GlForks.host(GlPortable.class, "fresh").withoutAgent().start()) {
            host.await("waiting");
            Output attach =
                    Fork.cli("attach", String.valueOf(host.pid()), ONE_LINE).run();
            assertThat(attach.stdout()).contains("Timing starts if it does");
            host.send("go");
            return host.finish();
        }
    }

    private static void assertTimed(Output output) {
        assertThat(output.passLines()).as("%s", output).singleElement().satisfies(GlSetUpsIT::assertWhole);
    }

    private static void assertWhole(PassLine line) {
        assertThat(line.frames()).isEqualTo(GlPortable.FRAMES);
        assertThat(line.passes()).isEqualTo(Map.of("shadow", 1.0, "scene", 1.0));
    }
}
