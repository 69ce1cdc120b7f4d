package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.OwnTimestamps;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The agent agrees with timestamps that the program writes around the same passes. */
class AccuracyIT {
    @ParameterizedTest
    @EnumSource
    void undisturbedFramesAgreeWithinTwoPercent(Driver driver) {
        Output output = Fork.host(OwnTimestamps.class).on(driver).run();

        for (String pass : List.of("light", "heavy", "kernel", "fill")) {
            assertThat(Double.parseDouble(output.fact(pass))).as(pass).isCloseTo(1, withinPercentage(2));
        }
    }
}
