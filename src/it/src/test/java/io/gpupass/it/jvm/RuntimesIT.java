package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.jvm.portable.Portable;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Old, new and cut-down Java runtimes. */
class RuntimesIT {
    /** LWJGL raises warnings of its own there, and they name whichever class called it first. */
    @ParameterizedTest
    @EnumSource(names = {"MIDDLE", "NEWEST"})
    void java25GetsNoAddedWarning(Lwjgl lwjgl) {
        Output bare = lwjgl.fork(Portable.class).on(Java.JAVA25).withoutAgent().run();
        Output output = lwjgl.fork(Watched.class)
                .options(Lwjgl.INTERVAL + ",stats=on")
                .on(Java.JAVA25)
                .run();

        Lwjgl.assertTimed(output);
        assertThat(Lwjgl.foreignLines(output)).isEqualTo(Lwjgl.foreignLines(bare));
        assertThat(output.fact("java.lang open")).isEqualTo("false");
    }

    @Test
    void aVirtualThreadIsTimed() {
        Output output =
                Lwjgl.NEWEST.fork(Watched.class).args("virtual").on(Java.JAVA25).run();

        assertThat(output.fact("thread")).startsWith("VirtualThread");
        Lwjgl.assertTimed(output);
        output.totals("end").assertExactly(Portable.FRAMES, Lwjgl.PASSES);
    }

    @Test
    void java8RunsTheHostWithOneMessage() {
        Output output = Lwjgl.OLDEST.fork(Portable.class).on(Java.JAVA8).run();

        Lwjgl.assertRanNormally(output);
        assertThat(output.stderr().lines())
                .singleElement()
                .asString()
                .startsWith("[GPU-PASS] ")
                .contains("needs Java 17", "this is Java 1.8");
    }

    @Test
    void java8IsSilentWhenOff() {
        Output output = Lwjgl.OLDEST
                .fork(Portable.class)
                .on(Java.JAVA8)
                .env("GPU_PASS_TIMING", null)
                .run();

        Lwjgl.assertRanNormally(output);
        assertThat(output.stderr()).isEmpty();
    }

    @Test
    void theRuntimeOfAGameHasTheLinesAndTheBean(@TempDir Path directory) {
        Output output = Lwjgl.NEWEST
                .fork(Watched.class)
                .javaHome(link(directory, "java.base,java.instrument,jdk.management,jdk.unsupported"))
                .run();

        Lwjgl.assertTimed(output);
        output.totals("end").assertExactly(Portable.FRAMES, Lwjgl.PASSES);
        assertThat(output.messages("JMX")).isEmpty();
        assertThat(Lwjgl.foreignLines(output)).isEmpty();
    }

    @Test
    void withoutManagementOnlyJmxIsMissing(@TempDir Path directory) {
        Output output = Lwjgl.NEWEST
                .fork(Portable.class)
                .javaHome(link(directory, "java.base,java.instrument,jdk.unsupported"))
                .run();

        Lwjgl.assertTimed(output);
        assertThat(output.messages("JMX is missing")).as("%s", output).hasSize(1);
        assertThat(Lwjgl.foreignLines(output)).isEmpty();
    }

    private static Path link(Path directory, String modules) {
        Path home = directory.resolve("runtime");
        Lwjgl.tool("jlink", "--add-modules", modules, "--output", home.toString());
        return home;
    }
}
