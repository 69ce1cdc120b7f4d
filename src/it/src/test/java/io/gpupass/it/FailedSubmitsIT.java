package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.FailedSubmits;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.lwjgl.vulkan.VK10;

/** The host gets the errors of the driver unchanged, and only what was submitted counts. */
class FailedSubmitsIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(FailedSubmits.class).on(driver).run();
    }

    @Test
    void aRefusedSubmitCountsNowhere() {
        assertThat(output.fact("memory"))
                .isEqualTo(List.of(VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY).toString());
        output.totals("memory").assertExactly(FRAMES, Map.of("sent", 1));
    }

    @Test
    void aLostDeviceStopsTimingWithOneMessage() {
        assertThat(output.fact("lost"))
                .isEqualTo(Collections.nCopies(2, VK10.VK_ERROR_DEVICE_LOST).toString());
        output.totals("lost").assertExactly(FRAMES, Map.of("sent", 1));
        assertThat(output.bean("just lost").status()).contains("device was lost");
        assertThat(output.messages("device was lost")).hasSize(1);
    }
}
