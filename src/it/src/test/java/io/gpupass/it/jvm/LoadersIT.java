package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.jvm.portable.Portable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LWJGL anywhere but on the class path. */
class LoadersIT {
    @Test
    void onTheModulePath(@TempDir Path directory) throws IOException {
        Path descriptor =
                Files.writeString(directory.resolve("module-info.java"), "module game { requires org.lwjgl.vulkan; }");
        String jars = Lwjgl.NEWEST.jars();
        Path classes = Lwjgl.NEWEST.compile(directory.resolve("game"), "-p", jars, descriptor.toString());

        Output output = Fork.java("-p", classes + File.pathSeparator + jars, "-m", "game/" + Portable.class.getName())
                .jvm("--add-modules=ALL-MODULE-PATH")
                .options(Lwjgl.INTERVAL + ",stats=on")
                .run();

        Lwjgl.assertTimed(output);
        assertThat(output.messages("stats=on")).isEmpty();
        assertThat(Lwjgl.foreignLines(output)).isEmpty();
    }

    @Test
    void inALoaderThatPassesOnOnlyTheJdk() {
        Output output = inLoaders(Lwjgl.NEWEST.classPath());

        Lwjgl.assertTimed(output);
        assertThat(Lwjgl.foreignLines(output)).isEmpty();
    }

    @Test
    void inTwoLoadersAtOnce() {
        Output output = inLoaders(Lwjgl.NEWEST.classPath(), Lwjgl.MIDDLE.classPath());

        assertThat(output.passLines())
                .as("%s", output)
                .allSatisfy(Lwjgl::assertWhole)
                .extracting(PassLine::device)
                .containsExactlyInAnyOrder(1, 1, 2, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"interval=10", "draws=on,stats=on,memory=on,cpu=on,record=run.jfr"})
    void aLoaderIsUnloadedOnceItsDeviceIsGone(String options, @TempDir Path directory) {
        Output output = Fork.java("-cp", Built.HOST_CLASSES.toString(), Loaders.class.getName())
                .jvm("-Dunload=true")
                .args(Lwjgl.NEWEST.classPath())
                .in(directory)
                .options(options)
                .run();

        assertThat(output.fact("unloaded")).isEqualTo("1");
        output.totals("unloaded").assertExactly(Portable.FRAMES, Lwjgl.PASSES);
    }

    @Test
    void aRefusedCopyLeavesTheOtherTimed() {
        Output output = inLoaders(Lwjgl.TOO_OLD.classPath(), Lwjgl.MIDDLE.classPath());

        Lwjgl.assertTimed(output);
        assertThat(output.messages("this is LWJGL 3.2.2")).hasSize(1);
    }

    private static Output inLoaders(String... classPaths) {
        return Fork.java("-cp", Built.HOST_CLASSES.toString(), Loaders.class.getName())
                .args(classPaths)
                .options(Lwjgl.INTERVAL)
                .run();
    }
}
