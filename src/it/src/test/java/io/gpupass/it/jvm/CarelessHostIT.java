package io.gpupass.it.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Scenarios;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Once the driver is gone the agent must not call it, even though the device was never destroyed. */
class CarelessHostIT {
    /** Without the layer, which objects to the host's own leak. */
    @ParameterizedTest
    @ValueSource(strings = {"instance", "library"})
    void everyFrameIsReportedAndTheJvmEndsNormally(String destroyed) {
        Output output = Fork.host(Careless.class, destroyed).withoutValidation().run();

        output.totals("end").assertExactly(Scenarios.FRAMES, Map.of("main", 1));
        assertThat(output.messages("fault")).isEmpty();
    }
}
