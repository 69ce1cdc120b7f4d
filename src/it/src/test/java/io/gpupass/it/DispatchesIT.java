package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Dispatches;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Compute passes. */
class DispatchesIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Dispatches.class)
                .options("interval=" + FRAMES)
                .on(driver)
                .run();
    }

    @Test
    void everyFormIsAPassWithItsWorkgroups() {
        Report totals = output.totals("forms")
                .assertExactly(FRAMES, Map.of("direct", 1, "indirect", 1, "base", 1, "base khr", 1));
        assertThat(totals.entries()).extracting(it -> it.text("kind")).containsOnly("compute");
        assertThat(Stream.of("direct", "base", "base khr")
                        .map(label -> totals.entry(label).number("workgroups") / FRAMES))
                .containsExactly(24.0, 6.0, 7.0);
    }

    @Test
    void aProgramWithNoRenderPassGetsItsLines() {
        assertThat(output.passLines().get(0).passes()).containsOnlyKeys("direct", "indirect", "base", "base khr");
    }

    @Test
    void bindsPushConstantsAndBarriersDoNotSplitARun() {
        output.totals("merged").assertExactly(FRAMES, Map.of("solve", 1));
    }

    @Test
    void aLabelOrAnotherKindSplitsARun() {
        output.totals("split").assertExactly(FRAMES, Map.of("by label", 2, "by render", 3, "by transfer", 3));
    }

    @Test
    void theEndOfABufferSplitsARun() {
        output.totals("buffer ends").assertExactly(FRAMES, Map.of("solve", 2));
    }
}
