package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.RenderPasses;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Every way to begin and end a render pass. */
class RenderPassesIT extends OnBothDriversAndDirect {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(RenderPasses.class).on(driver).run();
    }

    @Test
    void renderPass2AndItsAlias() {
        output.totals("renderpass2").assertExactly(FRAMES, Map.of("core", 1, "khr", 1, "mixed", 2));
    }

    @Test
    void dynamicRenderingAndItsAlias() {
        Report totals = output.totals("dynamic").assertExactly(FRAMES, Map.of("core", 1, "khr", 1, "mixed", 2));
        assertThat(totals.entries()).extracting(it -> it.text("kind")).containsOnly("render");
    }

    @Test
    void aSuspendedAndResumedPassIsOnePass() {
        output.totals("suspended").assertExactly(FRAMES, Map.of("whole", 1));
        output.totals("suspended across buffers").assertExactly(FRAMES, Map.of("whole", 1, "plain", 2));
    }

    @Test
    void multiviewPassesAreTimedWhole() {
        output.totals("multiview").assertExactly(FRAMES, Map.of("classic", 1, "dynamic", 1, "plain", 1));
    }

    @Test
    void subpassesMakeOnePass() {
        output.totals("subpasses").assertExactly(FRAMES, Map.of("inline", 1, "then secondary", 1, "plain", 1));
    }
}
