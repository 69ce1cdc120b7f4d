package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Output;
import org.junit.jupiter.api.Test;

/** The work of a context that draws and never swaps is timed or counted, and holds up nothing else. */
class GlHelpersIT {
    @Test
    void aMeasurementHoldsTheWorkOfEveryContextThatHasFinishedIt() {
        Output output = GlForks.host(GlHelpers.class).run();

        assertThat(output.fact("finished")).isEqualTo("complete [frames=1 dropped=0 {bake=1, main=1}]");
        assertThat(output.fact("destroyed")).isEqualTo("complete [frames=1 dropped=0 {GlHelpers.onHelper=1, main=1}]");
        assertThat(output.fact("leftOpen")).matches("complete \\[frames=1 dropped=0 \\{GlHelpers[^,]*=1, main=1}]");
        assertThat(output.fact("later")).isEqualTo("complete [frames=1 dropped=0 {main=1}]");
    }
}
