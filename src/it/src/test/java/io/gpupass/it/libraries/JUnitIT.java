package io.gpupass.it.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** gpupass-junit, in JVMs that start without the agent. */
class JUnitIT {
    private static Output output;

    @BeforeAll
    static void forkWithParallelTests() {
        output = budgets("Bystander", "Passing", "Failing", "OpenGl")
                .env("EGL_PLATFORM", "surfaceless")
                .env("LIBGL_ALWAYS_SOFTWARE", "1")
                .withoutAgent()
                .jvm("-Djunit.jupiter.execution.parallel.enabled=true")
                .jvm("-Djunit.jupiter.execution.parallel.mode.default=concurrent")
                .jvm("-Djunit.jupiter.execution.parallel.config.strategy=fixed")
                .jvm("-Djunit.jupiter.execution.parallel.config.fixed.parallelism=8")
                .jvm("-Dgpupass.options=queries=32", "-Duser.language=de")
                .run();
    }

    private static Fork budgets(String... classes) {
        return Fork.java("-cp", System.getProperty("java.class.path"), Budgets.class.getName())
                .args(classes);
    }

    private static String failure(String test) {
        assertThat(output.fact(test)).startsWith("FAILED ");
        return output.fact(test).substring("FAILED ".length()).replace("\\n", "\n");
    }

    @Test
    void budgetsHoldAmongParallelTestsOnADeviceThatAnotherTestMade() {
        for (int i = 1; i <= 4; i++) {
            assertThat(output.fact("noise " + i)).isEqualTo("passed");
            assertThat(output.fact("within budget " + i)).isEqualTo("passed");
        }
        assertThat(output.fact("theWarmUpRunsAndDoesNotCount")).isEqualTo("passed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"openGlWithLabels", "openGlWithoutLabels", "openGlMeasuredFromAnotherThread"})
    void openGlIsMeasuredWithoutASwap(String test) {
        assertThat(output.fact(test)).isEqualTo("passed");
    }

    @Test
    void aLeakFailsWithItsStack() {
        assertThat(output.fact("buffersThatAreFreedLateAreNoLeak")).isEqualTo("passed");
        assertThat(failure("leaksABuffer"))
                .startsWith("GPU memory grew in each of 10 repeats.")
                .contains(" gained 10 buffers and 1000 bytes\n\tat " + Budgets.class.getName() + "$OpenGl.upload(");
    }

    @Test
    void aBrokenBudgetFailsWithTheTable() {
        assertThat(failure("wrongCount"))
                .startsWith("\"shadow\" has 3 passes in frame 1, and should have 4.\n\n2 frames on llvmpipe")
                .containsPattern("\n +1 +\\d+\\.\\d{3} +\\d+\\.\\d{3} +0 +0 +0 +256  cull\n")
                .containsPattern("\n +1 +[\\d.]+ +[\\d.]+ +0 +- +- +-  upload\n")
                .containsPattern("\n +5 .*  \\(all passes\\)\n");
        assertThat(failure("tooSlow")).contains("has a median of", "should stay under 0.00001 ms.", "median ms");
        assertThat(failure("tooManyDraws"))
                .startsWith("The whole frame has 3 draws in a frame, and should stay under 3.")
                .containsPattern("\n +3 +[\\d.]+ +[\\d.]+ +3 .*  shadow\n");
        assertThat(failure("tooMuchWork"))
                .startsWith("\"cull\" has 256 compute invocations in a frame, and should stay under 256.");
    }

    @Test
    void anUnknownNameFailsAndListsTheNames() {
        assertThat(failure("wrongName").lines().findFirst().orElseThrow())
                .contains("No pass is named \"shadows\".", "\"shadow\"", "\"cull\"", "\"upload\"");
    }

    @Test
    void whatWasNotMeasuredFails() {
        assertThat(failure("nothingSubmitted")).startsWith("No GPU pass was measured in 3 frames.");
        assertThat(failure("dropped")).startsWith("Frame 1 was not measured whole. 4 of its passes");
    }

    @Test
    void aJvmThatForbidsAttachingIsToldWhatToAddAndThatWorks() {
        String advice = budgets("Passing")
                .withoutAgent()
                .on(Java.JAVA25)
                .jvm("-XX:-EnableDynamicAgentLoading")
                .run()
                .fact("Budgets$Passing");
        assertThat(advice)
                .contains("FAILED", "GPU_PASS_TIMING=1")
                .endsWith("-javaagent:" + Built.AGENT_JAR + "=stats=on,memory=on");

        Output advised = budgets("Passing")
                .options("stats=on")
                .on(Java.JAVA25)
                .jvm("-XX:-EnableDynamicAgentLoading")
                .run();
        assertThat(advised.fact("within budget 4")).isEqualTo("passed");
    }

    @Test
    void aRunWithoutGpuTestsGetsNoAgent() {
        assertThat(budgets("Plain").withoutAgent().run().fact("needsNoGpu")).isEqualTo("passed");
    }
}
