package io.gpupass.it;

import static io.gpupass.it.hosts.Devices.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.hosts.Devices;
import io.gpupass.it.probe.Jmx;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Several devices, and the ways in which a program ends. */
class DevicesIT {
    @ParameterizedTest
    @EnumSource
    void eachDeviceHasItsLinesAndItsBean(Driver driver) {
        Output output = Fork.host(Devices.class, "several")
                .options("interval=" + FRAMES)
                .on(driver)
                .run();

        assertThat(output.passLines())
                .extracting(line -> line.device() + " f#" + line.frame() + " " + line.passes())
                .containsExactly(
                        "1 f#25 {first=1.0}", "2 f#25 {second=1.0}", "2 f#50 {second=1.0}", "1 f#25 {third=1.0}");
        assertThat(output.messages("^Whole run")).hasSize(3);
        output.totals("both").assertExactly(FRAMES, Map.of("first", 1));
        output.beans("both").get(Jmx.BEAN + ",device=2").report("Totals").assertExactly(FRAMES, Map.of("second", 1));
        output.totals("second alone").assertExactly(2 * FRAMES, Map.of("second", 1));
        output.totals("none").assertExactly(2 * FRAMES, Map.of("second", 1));
        output.totals("third").assertExactly(FRAMES, Map.of("third", 1));
        assertThat(output.beans("third")).containsOnlyKeys(Jmx.BEAN);
    }

    @ParameterizedTest
    @CsvSource({
        "SYSTEM, fence, 0",
        "CONDA, fence, 0",
        "SYSTEM, return, 0",
        "CONDA, return, 0",
        "SYSTEM, exit, 3",
        "CONDA, exit, 3"
    })
    void everyEndGivesTheLastLineAndTheTable(Driver driver, String end, int status) {
        Output output = Fork.host(Devices.class, end)
                .options("interval=" + FRAMES)
                .on(driver)
                .allowAnyExit()
                .run();

        assertThat(output.exit()).as("%s", output).isEqualTo(status);
        assertThat(output.passLines()).singleElement().returns(FRAMES, PassLine::frames);
        assertThat(output.messages("^Whole run")).singleElement().asString().contains("frames=" + FRAMES);
    }
}
