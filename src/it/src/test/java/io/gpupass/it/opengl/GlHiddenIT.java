package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Output;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GlHiddenIT {
    @Test
    void whatIsDrawnWithoutASwapIsInNoFrameAndGetsNoName() {
        Output output = GlForks.host(GlHidden.class).run();

        output.totals("onePass").assertExactly(2 * FRAMES, Map.of("Paint.draw", 1));
        output.totals("twoPasses").assertExactly(2 * FRAMES, Map.of("GlHidden.shadow", 1, "GlHidden.scene", 1));
        assertThat(output.messages("Presents have stopped")).hasSize(2);
        assertThat(output.messages("Set aside.*: 123, of which 122 were not timed"))
                .hasSize(1);
        assertThat(output.messages("#\\d|dropped")).isEmpty();
        GlForks.assertClean(output, "twoPasses");
    }
}
