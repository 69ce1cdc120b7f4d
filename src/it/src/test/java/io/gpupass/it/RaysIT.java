package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Rays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ray tracing, which only the newer driver has. */
class RaysIT {
    @ParameterizedTest
    @ValueSource(strings = {"stats=off", "stats=on"})
    void tracesAndBuildsArePasses(String options) {
        Output output = Fork.host(Rays.class).on(Driver.CONDA).options(options).run();

        Report totals =
                output.totals("rays").assertExactly(FRAMES, Map.of("build", 1, "clone", 1, "trace", 1, "indirect", 1));
        assertThat(Stream.of("build", "clone", "trace", "indirect")
                        .map(label -> totals.entry(label).text("kind")))
                .containsExactly("build", "build", "rays", "rays");
        assertThat(output.fact("rays")).isEqualTo(Integer.toString(3 * 8 * 8 * FRAMES));
    }
}
