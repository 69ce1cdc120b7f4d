package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Excess;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** What passes a limit is dropped, counted and explained, and the named option cures it. */
class LimitsIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output =
                Fork.host(Excess.class).options("interval=" + FRAMES).on(driver).run();
    }

    @Test
    void passesBeyond256AreDropped() {
        long dropped = (Excess.PASSES - 256L) * FRAMES;
        output.totals("one buffer").assertExactly(FRAMES, Map.of("main", 256), dropped, 0);
        output.totals("three buffers").assertExactly(FRAMES, Map.of("main", 256), dropped, 0);
        assertThat(output.passLines().get(0).droppedPasses()).isEqualTo(dropped);
        assertThat(output.messages("queries=")).as("once for each device").hasSize(2);
    }

    @Test
    void framesBeyondTheSlotsAreDroppedWhileTheGpuIsBlocked() {
        output.totals("blocked")
                .assertExactly(4 + FRAMES, Map.of("main", Excess.FULL_SLOT), 0, Excess.BLOCKED_FRAMES - 4);
        assertThat(output.passLines())
                .filteredOn(line -> line.droppedFrames() > 0)
                .singleElement()
                .returns(6L, PassLine::droppedFrames)
                .returns(6, PassLine::frames);
        assertThat(output.messages("slots=")).hasSize(1);
        assertThat(output.messages("^The ranking may be skewed")).hasSize(1);
    }

    @Test
    void noSubmitOfOneTimeBuffersWaitsWhileTheGpuIsBlocked() {
        Report totals = output.totals("blocked one-time");
        assertThat(totals.frames()).isPositive();
        assertThat(totals.frames() + totals.droppedFrames()).isEqualTo(Excess.BLOCKED_FRAMES);
    }

    @Test
    void aThousandDispatchesAreOnePass() {
        Report totals = output.totals("dispatches").assertExactly(FRAMES, Map.of("swarm", 1));
        assertThat(totals.entry("swarm").number("workgroups")).isEqualTo(Excess.DISPATCHES * FRAMES);
    }

    @Test
    void theOptionsRaiseTheLimits() {
        Output raised = Fork.host(Excess.class, "one buffer", "blocked")
                .options("queries=600")
                .env("GPU_PASS_SLOTS", "10")
                .on(driver)
                .run();

        raised.totals("one buffer").assertExactly(FRAMES, Map.of("main", Excess.PASSES));
        raised.totals("blocked").assertExactly(Excess.BLOCKED_FRAMES + FRAMES, Map.of("main", Excess.FULL_SLOT));
    }
}
