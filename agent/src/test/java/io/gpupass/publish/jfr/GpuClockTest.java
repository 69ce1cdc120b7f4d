package io.gpupass.publish.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.Calls;
import io.gpupass.model.ClockReading;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class GpuClockTest {
    /** One pass of 100 ns, on a queue with 36 valid bits. */
    static Frame frame(long tick, long submitNanos, long harvestNanos) {
        Pass pass = new Pass(0, PassKind.RENDER, 0, 0, 100, 100, 0, null, List.of(), List.of(), 0, 0, 0);
        HostTimes host = new HostTimes(submitNanos, submitNanos, harvestNanos, 0, 0, 0, 0, 0, 0, EndedBy.UNKNOWN);
        return new Frame(1, 100, 0, 0, List.of(pass), List.of(new Frame.Origin(0, tick, 36)), host, Calls.NONE);
    }

    @Test
    void aCalibratedClockCountsBackFromItsReadingAcrossTheWrap() {
        GpuClock clock = new GpuClock(52, () -> new ClockReading((5L << 36) + 10, 1_000_000, 30));

        GpuClock.Placement placed = clock.place(frame((1L << 36) - 90, 0, 0));

        assertThat(placed.originNanos()).containsExactly(1_000_000 - 100 * 52);
        assertThat(placed.errorNs()).isEqualTo(30);
        assertThat(placed.calibrated()).isTrue();
    }

    @Test
    void anEstimateKeepsTheGpusDistancesWhileTheBoundsAllow() {
        GpuClock clock = new GpuClock(2, () -> null);

        GpuClock.Placement first = clock.place(frame(500, 10_000, 10_400));
        assertThat(first.originNanos()).containsExactly(10_000);
        assertThat(first.errorNs()).isEqualTo(300);
        assertThat(first.calibrated()).isFalse();
        assertThat(clock.place(frame(1_000, 10_500, 12_000)).originNanos()).containsExactly(11_000);
        assertThat(clock.place(frame(1_500, 12_050, 13_000)).originNanos())
                .as("not before its submit")
                .containsExactly(12_050);
        assertThat(clock.place(frame(2_000, 12_100, 13_000)).originNanos())
                .as("not after its harvest")
                .containsExactly(12_900);
    }
}
