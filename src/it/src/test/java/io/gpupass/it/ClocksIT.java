package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Clocks;
import io.gpupass.it.jvm.JumpingTicks;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Clocks other than lavapipe's 64 bits of one nanosecond. */
@Alone
class ClocksIT {
    @Test
    void ticksAreScaledByThePeriod() {
        Output output = Fork.host(Clocks.class, "36", "2.5").run();
        Report totals = output.totals("end").assertExactly(FRAMES, Map.of("main", 1));

        assertThat(output.messages("timestamp period 2.5 ns")).hasSize(1);
        assertThat(totals.number("occupancyMs") * 1e6 / 2.5)
                .isBetween(Double.parseDouble(output.fact("inner")), Double.parseDouble(output.fact("outer")));
    }

    @Test
    void aBeginTickThatJumpsBackIsDroppedAndCounted() {
        Output output = Fork.host(JumpingTicks.class).run();
        Report totals = output.totals("end");

        assertThat(totals.passes()).isEqualTo(Map.of("first", 12L, "second", 12L, "third", 6L, "fourth", 12L));
        assertThat(totals.droppedPasses()).isEqualTo(6);
        assertThat(output.messages("earlier than those of the pass before it")).hasSize(1);
    }

    @Test
    void framesLongerThanTheWallClockAllowsAreDroppedAndExplained() {
        Output output = Fork.host(Clocks.class, "64", "1e6").run();

        output.totals("end").assertExactly(0, Map.of(), 0, FRAMES);
        assertThat(output.messages("span more time than passed")).hasSize(1);
    }
}
