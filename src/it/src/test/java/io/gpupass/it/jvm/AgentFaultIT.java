package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.jvm.portable.Portable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An exception inside the agent stops the timing with one message, and the host runs on. */
class AgentFaultIT {
    @Test
    void afterAFaultInPublishingNothingIsStampedOrKept() {
        Output output = Fork.host(PublishingFault.class).options("interval=1").run();

        assertThat(output.messages("Timing has stopped.*on purpose"))
                .as("%s", output)
                .hasSize(1);
        assertThat(output.fact("before")).isEqualTo("2");
        assertThat(output.fact("after")).isEqualTo("0");
        assertThat(output.fact("kept before")).isEqualTo("true");
        assertThat(output.fact("kept after")).isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Hardware.canCalibrate",
                "Hardware.families",
                "vkCmdFillBuffer",
                "vkCmdDispatch",
                "Readbacks.addBlock",
                "LwjglGpu.createFence"
            })
    void theHostRunsOn(String inside) {
        Output output = Lwjgl.NEWEST
                .fork(AgentFault.class)
                .args(inside)
                .options(Lwjgl.INTERVAL + ",stats=on")
                .run();

        assertThat(output.fact("thrown")).isEqualTo("1");
        Lwjgl.assertRanNormally(output);
        assertThat(output.messages("fault"))
                .as("%s", output)
                .singleElement()
                .asString()
                .contains("on purpose");
        assertThat(output.bean("end").status()).contains("Timing has stopped");
        assertThat(output.totals("end").frames()).isLessThan(Portable.FRAMES);
        assertThat(output.fact("leaked")).as("native blocks").isEqualTo("0");
        assertThat(Lwjgl.foreignLines(output)).isEmpty();
    }
}
