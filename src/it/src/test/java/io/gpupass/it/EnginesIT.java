package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Engines;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Programs that call Vulkan as real engines do. The newer driver runs them on the newer Java. */
class EnginesIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Engines.class)
                .on(driver == Driver.CONDA ? Java.JAVA25 : Java.CURRENT)
                .on(driver)
                .run();
    }

    @Test
    void twoSubmitsAFrameWithPoolResets() {
        Report totals = output.totals("book");
        assertThat(totals.frames()).isEqualTo(2 * FRAMES);
        assertThat(totals.entries())
                .extracting(Report.Entry::passes)
                .containsExactly((long) FRAMES, (long) FRAMES, (long) FRAMES);
        assertThat(totals.passes().keySet().stream().sorted().toList())
                .zipSatisfy(
                        List.of("AnimRender", "PostRender", "SceneRender"),
                        (label, owner) -> assertThat(label).endsWith(owner + ".render"));
    }

    @Test
    void ownTimestampsAndIdenticalStacks() {
        Report totals = output.totals("general");
        assertThat(output.fact("own timestamps rise")).isEqualTo("true");
        assertThat(totals.frames()).isEqualTo(FRAMES);
        assertThat(totals.entries()).extracting(Report.Entry::passes).hasSize(6).containsOnly((long) FRAMES);
    }

    @Test
    void batchesWithNoFenceAndANewWrapperForEveryUse() {
        Report totals = output.totals("game");
        assertThat(totals.frames()).isEqualTo(FRAMES);
        assertThat(totals.entries()).extracting(Report.Entry::passes).containsExactly((long) FRAMES, (long) FRAMES);
    }
}
