package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.jvm.portable.Portable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which people put the agent on a command line. */
class LaunchIT {
    private static final String AGENT = agent(Built.AGENT_JAR.toString());

    @Test
    void throughJavaToolOptions() {
        Output output = host().env("JAVA_TOOL_OPTIONS", "\"" + AGENT + "\"").run();

        Lwjgl.assertTimed(output);
        assertThat(Lwjgl.foreignLines(output)).singleElement().asString().startsWith("Picked up JAVA_TOOL_OPTIONS");
    }

    @Test
    void givenTwiceAndOnceMoreAsACopyItCountsOnce(@TempDir Path directory) throws IOException {
        Path copy = Files.copy(Built.AGENT_JAR, directory.resolve("copy.jar"));

        Output output = host().jvm(AGENT, AGENT, agent(copy.toString())).run();

        Lwjgl.assertTimed(output);
        assertThat(output.messages("could not start|fault")).isEmpty();
    }

    /** A shell makes the folder, since this JVM may be running in a locale that cannot name it. */
    @Test
    void aloneInAFolderWithAnAwkwardName(@TempDir Path directory) throws IOException, InterruptedException {
        String folder = "Mes jeux é ゲーム 100% #1";
        Path script = Files.writeString(
                directory.resolve("copy.sh"), "mkdir '%s' && cp \"$1\" '%1$s/gpupass.jar'".formatted(folder));
        Process copy = new ProcessBuilder("sh", script.toString(), Built.AGENT_JAR.toString())
                .directory(directory.toFile())
                .start();
        assertThat(copy.waitFor()).isZero();
        Files.writeString(directory.resolve("options"), "\"" + agent(folder + "/gpupass.jar") + "\"\n");

        try {
            Output output = host().in(directory).jvm("@options").run();

            Lwjgl.assertTimed(output);
            assertThat(Lwjgl.foreignLines(output)).isEmpty();
        } finally {
            new ProcessBuilder("sh", "-c", "rm -r Mes*")
                    .directory(directory.toFile())
                    .start()
                    .waitFor();
        }
    }

    @ParameterizedTest(name = "JaCoCo first: {0}")
    @ValueSource(booleans = {true, false})
    void besideJacoco(boolean jacocoFirst, @TempDir Path directory) throws IOException {
        String jacoco = "-javaagent:"
                + Lwjgl.files(Lwjgl.FOREIGN, "org.jacoco.agent-*.jar").get(0);
        List<String> agents = jacocoFirst ? List.of(jacoco, AGENT) : List.of(AGENT, jacoco);

        Output output = host().in(directory).jvm(agents.toArray(String[]::new)).run();

        Lwjgl.assertTimed(output);
        assertThat(Lwjgl.foreignLines(output)).isEmpty();
        assertThat(Files.readString(directory.resolve("jacoco.exec"), StandardCharsets.ISO_8859_1))
                .contains("io/gpupass/it/jvm/portable/Portable", "org/lwjgl/vulkan/VK10");
    }

    private static String agent(String jar) {
        return "-javaagent:" + jar + "=" + Lwjgl.INTERVAL;
    }

    private static Fork host() {
        return Lwjgl.NEWEST.fork(Portable.class).withoutAgent().env("GPU_PASS_TIMING", "1");
    }
}
