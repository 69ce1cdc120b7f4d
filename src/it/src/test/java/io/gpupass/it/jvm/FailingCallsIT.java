package io.gpupass.it.jvm;

import static io.gpupass.it.jvm.FailingCalls.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.kit.Compute;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lwjgl.vulkan.VK10;

/** Each Vulkan call of the agent's fails in turn. The host checks its own results, and the layer looks for leaks. */
class FailingCallsIT {
    private static Output output;

    @BeforeAll
    static void fork(@TempDir Path directory) {
        output = Fork.host(FailingCalls.class)
                .in(directory)
                .options("stats=on,record=run.jfr")
                .timeout(Duration.ofMinutes(10))
                .run();
    }

    static List<String> cases() {
        return List.of(output.fact("cases").split(",", -1));
    }

    @Test
    void theShimSeesTheAgentsCallsAndChangesNothingByItself() {
        assertThat(output.fact("functions").split(",", -1))
                .contains(
                        "vkCreateQueryPool",
                        "vkMapMemory",
                        "vkQueueSubmit",
                        "vkWaitForFences",
                        "vkGetCalibratedTimestampsEXT");
        assertThat(output.totals("clean").frames()).isEqualTo(FRAMES);
        assertThat(output.totals("clean").entry(FailingCalls.label(2)).statistics())
                .containsEntry("computeInvocations", 2L * Compute.GROUP_SIZE);
        assertThat(output.messages("fault|still pending")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void whatIsPublishedIsRightAndTheRestIsCounted(String name) {
        Report totals = output.totals(name);

        assertThat(Integer.parseInt(output.fact(name + " failures"))).isPositive();
        assertThat(totals.entries()).hasSize((int) totals.frames()).allSatisfy(entry -> {
            long groups = entry.label().length();
            assertThat(entry.passes()).isOne();
            assertThat(entry.totalMs()).isPositive();
            assertThat(entry.statistics().get("computeInvocations")).isIn(null, groups * Compute.GROUP_SIZE);
        });
        assertThat(totals.number("spanMs")).isLessThan(Double.parseDouble(output.fact(name + " ms")));
        if (totals.frames() > 0 && totals.frames() + totals.droppedFrames() != FRAMES) {
            assertThat(name).as("%s", totals).endsWith("lost");
            assertThat(totals.frames() + totals.droppedFrames()).isLessThan(FRAMES);
        }
        if (name.endsWith("once")) {
            assertThat(totals.frames()).as("timing goes on").isGreaterThan(FRAMES / 2);
        }
    }

    @Test
    void aDeviceThatTimedNothingCountsEveryFrameAsDropped() {
        List<String> untimed = cases().stream()
                .filter(name -> name.contains("memory") && output.totals(name).frames() == 0)
                .toList();

        assertThat(output.messages("^Whole run .* frames=0 . dropped: passes=\\d+ frames=" + FRAMES))
                .isNotEmpty()
                .hasSameSizeAs(untimed);
    }

    @Test
    void theCauseOfEveryLossIsSaid() {
        for (String name : cases()) {
            if (name.contains("memory") && output.totals(name).frames() < FRAMES) {
                String result = name.endsWith("once") ? "HOST" : "DEVICE";
                assertThat(output.messages(name.split(" ", 2)[0] + " returned VK_ERROR_OUT_OF_" + result))
                        .as(name)
                        .hasSize(1);
            }
        }
        assertThat(output.messages("device was lost")).hasSizeGreaterThanOrEqualTo((int) cases().stream()
                .filter(name -> name.endsWith("lost") && output.totals(name).frames() < FRAMES)
                .count());
    }

    @Test
    void refusedAdditionsAreWithdrawn() {
        assertThat(output.fact("additions")).isEqualTo("[true, false]");
        Report totals = output.totals("additions refused");
        assertThat(totals.frames()).isEqualTo(FRAMES);
        assertThat(totals.entries())
                .allSatisfy(entry -> assertThat(entry.statistics()).isEmpty());
        assertThat(output.messages("stats=on has no effect")).isNotEmpty();
    }

    @Test
    void aRefusedHostGetsTheAnswerToItsOwnRequest() {
        assertThat(output.fact("no device")).endsWith(" " + VK10.VK_ERROR_TOO_MANY_OBJECTS);
    }
}
