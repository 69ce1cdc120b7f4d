package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import io.gpupass.it.hosts.Faulty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A clean run proves something only if the layer would have spoken. */
class ValidationControlIT {
    @ParameterizedTest
    @EnumSource
    void anInvalidCallFailsTheFork(Driver driver) {
        try (Running host =
                Fork.host(Faulty.class, "invalid").on(driver).withoutAgent().start()) {
            assertThatThrownBy(host::finish)
                    .hasMessageContaining("validation messages")
                    .hasMessageContaining("VUID-vkCmdFillBuffer-dstOffset-00025");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aHazardIsReported(Driver driver) {
        Output output = Fork.host(Faulty.class, "hazard")
                .on(driver)
                .allowValidationMessages()
                .run();

        assertThat(output.validationMessages()).anyMatch(message -> message.contains("SYNC-HAZARD-WRITE-AFTER-WRITE"));
    }
}
