package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.NativeCommands;
import io.gpupass.it.hosts.NativeDestroy;
import io.gpupass.it.kit.Compute;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hosts that make some of their Vulkan calls without LWJGL. */
class NativeCodeIT {
    @Test
    void nothingIsWrittenIntoAnUnseenPassAndTheDispatchBeforeItIsCounted() {
        Output output = Fork.host(NativeCommands.class, "pass").on(Driver.CONDA).run();

        output.totals("pass").assertExactly(FRAMES, Map.of("after", 1), FRAMES, 0);
        assertThat(output.messages("render pass that native code began")).hasSize(1);
    }

    @Test
    void noStatisticsQueryIsOpenOverUnseenSecondaries() {
        Output output = Fork.host(NativeCommands.class)
                .on(Driver.CONDA)
                .options("stats=on")
                .run();

        assertThat(output.totals("execute")
                        .assertExactly(FRAMES, Map.of("count", 1))
                        .entry("count")
                        .statistics())
                .containsEntry("computeInvocations", 3L * Compute.GROUP_SIZE * FRAMES);
    }

    /** The layer may only say that the device goes with its objects alive. */
    @ParameterizedTest
    @CsvSource({"CONDA, wait", "DIRECT, wait", "CONDA, fence", "DIRECT, timeline"})
    void aDeviceThatWasWaitedForOrPolledMayBeDestroyedUnseen(Driver driver, String how, @TempDir Path directory) {
        Output output = Fork.host(NativeDestroy.class, how)
                .on(driver)
                .allowValidationMessages()
                .in(directory)
                .options("record=run.jfr")
                .run();

        assertThat((output.stdout() + output.stderr()).lines().filter(line -> line.contains("Validation ")))
                .isNotEmpty()
                .allMatch(line -> line.contains("VUID-vkDestroyDevice-device-05137"));
        assertThat(output.fact("survived")).isEqualTo("true");
        output.totals("destroyed").assertExactly(NativeDestroy.FRAMES, Map.of("main", 1));
    }
}
