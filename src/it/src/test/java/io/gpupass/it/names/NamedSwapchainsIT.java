package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class NamedSwapchainsIT {
    private static Output output;

    @BeforeAll
    static void fork() {
        // The validation layer would give each image a handle that no other has had.
        output = Fork.host(NamedSwapchains.class)
                .withDisplay()
                .withoutValidation()
                .run();
    }

    @Test
    void theViewsOfOneSwapchainAreOnePassAndTwoWindowsAreTwo() {
        assertThat(Integer.parseInt(output.fact("views drawn"))).isGreaterThan(1);
        Report totals = output.totals("views");
        long passes = NamedSwapchains.VIEW_FRAMES + 1;
        assertThat(totals.passes()).isEqualTo(Map.of("Window1-View#", passes, "Window2-View#", passes));
        assertThat(totals.droppedPasses() + totals.droppedFrames()).isZero();
    }

    @Test
    void theNameOfAnImageEndsWithItsSwapchain() {
        Report totals = output.totals("reuse");

        assertThat(Integer.parseInt(output.fact("reused"))).isPositive();
        assertThat(totals.passes()).isEqualTo(Map.of("splash", FRAMES / 2L, "RenderPass.begin", FRAMES / 2L));
        assertThat(totals.droppedPasses() + totals.droppedFrames()).isZero();
    }
}
