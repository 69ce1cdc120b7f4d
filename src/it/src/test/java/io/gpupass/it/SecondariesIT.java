package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Secondaries;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Secondary command buffers. */
class SecondariesIT extends OnBothDriversAndDirect {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Secondaries.class).on(driver).run();
    }

    @Test
    void aPassWithSecondaryContentsIsTimed() {
        output.totals("contents").assertExactly(FRAMES, Map.of("main", 1, "plain", 1));
    }

    @Test
    void passesInsideSecondariesAreTimed() {
        output.totals("whole").assertExactly(FRAMES, Map.of("draw", 1, "count", 1));
    }

    @Test
    void aPassSuspendedBetweenPrimaryAndSecondaryIsOnePass() {
        output.totals("suspended").assertExactly(FRAMES, Map.of("secondary first", 1, "primary first", 1));
    }

    @Test
    void passesInASimultaneousUseSecondaryAreCountedAndExplained() {
        output.totals("simultaneous").assertExactly(FRAMES, Map.of("plain", 1), 2 * FRAMES, 0);
        assertThat(output.messages("simultaneous.*secondary|secondary.*simultaneous"))
                .hasSize(1);
    }

    @Test
    void executingASecondaryEndsARunOfDispatches() {
        output.totals("splits dispatches").assertExactly(FRAMES, Map.of("count", 2));
    }
}
