package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Burst;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A program that runs flat out from its first frame, while the agent is still starting. */
class BurstIT {
    @ParameterizedTest
    @EnumSource
    void noFrameIsLost(Driver driver) {
        // The layer would slow the program to a rate that proves little.
        assertWhole(Fork.host(Burst.class).on(driver).withoutValidation().run());
    }

    @ParameterizedTest
    @EnumSource
    void theLayerHasNoComplaint(Driver driver) {
        assertWhole(Fork.host(Burst.class).on(driver).run());
    }

    private static void assertWhole(Output output) {
        output.totals("burst").assertExactly(Burst.FRAMES, Map.of("main", 1));
        assertThat(output.passLines()).hasSize(Burst.FRAMES / 60).allMatch(line -> line.frames() == 60);
    }
}
