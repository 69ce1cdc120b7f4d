package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.hosts.Rarities;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Frame-boundary marks, protected buffers, performance queries and device groups, as the program's structs show them. */
class RaritiesIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Rarities.class)
                .options("interval=" + FRAMES)
                .on(driver)
                .run();
    }

    @Test
    void marksEndFrames() {
        output.totals("marks").assertExactly(FRAMES, Map.of("main", Rarities.SUBMITS_PER_MARK));
        assertThat(output.messages("a frame ends at each VK_EXT_frame_boundary mark"))
                .hasSize(1);
    }

    @Test
    void protectedBuffersAreLeftAlone() {
        output.totals("protected").assertExactly(FRAMES, Map.of("open", 1));
        assertThat(output.messages("protected command buffers is not timed")).hasSize(1);
    }

    @Test
    void performanceQueriesAndDeviceGroupsLeaveTheDeviceUntimed() {
        assertThat(output.messages("performance queries of its own")).hasSize(1);
        assertThat(output.messages("group of several GPUs")).hasSize(1);
        assertThat(output.passLines())
                .flatExtracting((PassLine line) -> line.passes().keySet())
                .containsExactly("main", "open");
    }
}
