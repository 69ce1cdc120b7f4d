package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Clocks;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Clocks other than lavapipe's 64 bits of one nanosecond. */
class ClocksIT {
    @Test
    void ticksAreScaledByThePeriod() {
        Output output = Fork.host(Clocks.class, "36", "2.5", "12").run();

        assertThat(output.messages("timestamp period 2.5 ns")).hasSize(1);
        assertBetweenTheProgramsOwnTimes(output, 2.5);
    }

    /** These bits wrap every 4.3 s. */
    @Test
    void aWrapLosesNothing() {
        assertBetweenTheProgramsOwnTimes(Fork.host(Clocks.class, "32", "1").run(), 1);
    }

    @Test
    void framesOfTenSecondsAreDroppedAndExplained() {
        Output output = Fork.host(Clocks.class, "64", "1e6", "12").run();

        output.totals("end").assertExactly(0, Map.of(), 0, 12);
        assertThat(output.messages("span 10 s or more")).hasSize(1);
    }

    private static void assertBetweenTheProgramsOwnTimes(Output output, double periodNs) {
        Report totals = output.totals("end").assertExactly(Long.parseLong(output.fact("frames")), Map.of("main", 1));
        double msPerTick = periodNs / 1e6;

        assertThat(totals.number("occupancyMs"))
                .isBetween(
                        msPerTick * Double.parseDouble(output.fact("inner")),
                        msPerTick * Double.parseDouble(output.fact("outer")));
    }
}
