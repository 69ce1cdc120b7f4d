package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Overloads;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Each call counts once, whichever way it enters. */
class OverloadsIT extends OnBothDrivers {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Overloads.class).on(driver).run();
    }

    @Test
    void rawAndSafeFormsMixWithinAPass() {
        output.totals("passes").assertExactly(FRAMES, Map.of("safe", 1, "raw", 2));
    }

    @Test
    void aBufferLivesThroughRawFormsAlone() {
        output.totals("raw").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void aDestroyedPoolTakesItsRecordingsAlong() {
        output.totals("pools").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void everySubmitOverloadIsOneFrame() {
        output.totals("submits").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void arrayOverloadsCountOnce() {
        output.totals("arrays").assertExactly(FRAMES, Map.of("ints", 1, "floats", 1, "bytes", 1, "raw", 1, "main", 1));
    }

    @Test
    void aQueueFromGetDeviceQueue2IsTimed() {
        output.totals("queue2").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void aCallThatLwjglRefusesThrowsAsUsualAndCountsNowhere() {
        assertThat(output.fact("thrown")).isEqualTo("[NullPointerException in org.lwjgl.system.Checks]");
        output.totals("throwing").assertExactly(FRAMES, Map.of("main", 1));
    }
}
