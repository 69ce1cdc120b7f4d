package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Tutorial;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A program that asks for Vulkan 1.0, on a lavapipe that the agent takes for another driver. */
class DriversIT {
    private static final int AMD_PROPRIETARY = 1;
    private static final int KOSMIC_KRISP = 28;

    @Test
    void vulkan10IsReadDirectlyAndItsSecondariesGetDrawsUnlessTheExtensionIsRefused() {
        Output output = as(AMD_PROPRIETARY).run();

        assertThat(output.messages("^Timing .*timestamp period"))
                .map(message -> message.replaceAll(".*Results are (read directly|copied).*", "$1"))
                .containsExactly("read directly", "read directly", "copied");
        assertThat(Integer.parseInt(output.fact("stamps inside"))).isPositive();
        output.totals("secondary").assertExactly(FRAMES, Map.of("main", 1));
        assertThat((String) output.bean("secondary").get("Flame")).contains("Graphics.draw");
        output.totals("refused").assertExactly(FRAMES, Map.of("main", 1));
        assertThat((String) output.bean("refused").get("Flame")).doesNotContain("Graphics.draw");
        assertThat(output.messages("would need a reset from the host")).hasSize(1);
    }

    @Test
    void kosmicKrispGetsNoTimestampInsideAPass() {
        Output output = as(KOSMIC_KRISP, "regions").run();

        assertThat(output.fact("stamps inside")).isEqualTo("0");
        output.totals("regions").assertExactly(FRAMES, Map.of("main", 1));
        assertThat(output.messages("timed whole.*KosmicKrisp")).hasSize(1);
        assertThat(output.messages("draws=on has no effect.*KosmicKrisp")).hasSize(1);
    }

    private static Fork as(int driverId, String... scenarios) {
        return Fork.host(Tutorial.class, scenarios)
                .on(Driver.CONDA)
                .jvm("-Dgpupass.test.driverId=" + driverId)
                .options("draws=on");
    }
}
