package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Windows;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Programs that present, on a virtual display. */
class WindowsIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Windows.class).withDisplay().on(driver).run();
    }

    @Test
    void buffersRecordedOncePerImageAndFreedOnAResize() {
        assertThat(output.fact("widths")).isEqualTo("[64, 96, 128]");
        output.totals("tutorial").assertExactly(3 * FRAMES, Map.of("Windows.createCommandBuffers", 1));
    }

    @Test
    void aPresentGathersManySubmitsIntoOneFrame() {
        output.totals("viewer").assertExactly(FRAMES, Map.of("upload", 1, "shadow", 6, "volume", 1, "screen", 1));
    }

    @Test
    void oneOfSeveralSwapchainsEndsTheFrames() {
        output.totals("toolkit").assertExactly(FRAMES, Map.of("editor", 1, "palette", 1));
    }

    @Test
    void onePresentOfTwoSwapchainsIsOneFrameAndTheOtherTakesOver() {
        Report totals = output.totals("together");
        assertThat(totals.passes()).isEqualTo(Map.of("screen", 3L * FRAMES));
        assertThat(totals.frames()).isEqualTo(2 * FRAMES);
    }

    @Test
    void submitsEndFramesAgainOnceTheSwapchainIsGone() {
        Report totals = output.totals("closed");
        assertThat(totals.passes()).isEqualTo(Map.of("screen", (long) FRAMES, "offscreen", (long) FRAMES));
        assertThat(totals.frames()).isEqualTo(2 * FRAMES);
    }

    @Test
    void frameSubmitOverridesThePresent() {
        Report totals = Fork.host(Windows.class, "toolkit")
                .options("frame=submit")
                .withDisplay()
                .on(driver)
                .run()
                .totals("toolkit");

        assertThat(totals.passes()).isEqualTo(Map.of("editor", (long) FRAMES, "palette", (long) FRAMES));
        assertThat(totals.frames()).isEqualTo(2 * FRAMES);
    }
}
