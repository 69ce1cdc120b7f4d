package io.gpupass.it.names;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The expected names are literal, so they are the same in every run and on both drivers. */
class GraphIT {
    private static final Map<String, Integer> PASSES = Map.of(
            "Canvas.clear 64x64", 1,
            "Canvas.clear 32x32 R8G8B8A8_UNORM", 1,
            "Canvas.clear 32x32 R16G16B16A16_SFLOAT", 1,
            "Canvas.clear 16x16", 1,
            "Canvas.clear 16x16 #2", 1);

    @Test
    void equalStacksGoBySizeFormatAndOrderAndNoResizeChangesThat() {
        for (Driver driver : List.of(Driver.SYSTEM, Driver.CONDA)) {
            Output output = Fork.host(Graph.class).on(driver).run();

            output.totals("once").assertExactly(Graph.TOTAL_FRAMES, PASSES);
            Report totals = output.totals("every frame").assertExactly(Graph.TOTAL_FRAMES, PASSES);
            assertThat(totals.entry("Canvas.clear 16x16").text("nameSource")).isEqualTo("target");
            assertThat(totals.entry("Canvas.clear 16x16 #2").text("nameSource")).isEqualTo("order");
        }
    }
}
