package io.gpupass.it.demo;

import static io.gpupass.it.demo.Programs.demo;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Alone
class HitchIT {
    /** The demo stutters at frames 90, 150 and 210. A busy machine adds hitches of its own, so any of the three will do. */
    @ParameterizedTest
    @CsvSource({
        "pass, pass geometry, SYSTEM",
        "gc, gc, SYSTEM",
        "pipeline, pipeline, SYSTEM",
        "cpu, cpu, SYSTEM",
        "present, present, SYSTEM",
        "present, present, CONDA"
    })
    void theAgentNamesTheCause(String provoked, String cause, Driver driver) {
        Pattern expected =
                Pattern.compile("\\[GPU-HITCH f#(9|15|21)[0-4]] frame=\\S+ usual=\\S+ cause=" + cause + " [\\d.]+ms");
        try (Running running = demo("--hitch", provoked, "--frames", "220")
                .on(driver)
                .withDisplay()
                .options("interval=10")
                .start()) {
            running.await(output -> expected.matcher(output.stderr()).find() || output.exit() != Output.STILL_RUNNING);

            assertThat(running.terminate().stderr()).containsPattern(expected);
        }
    }
}
