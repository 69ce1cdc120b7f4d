package io.gpupass.bench.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.bench.worker.Totals;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The arithmetic and the checks that published figures rest on. */
class VerdictsTest {
    @Test
    void theIntervalOfThirteenRoundsRunsFromTheThirdToTheEleventh() {
        double[] rounds = IntStream.rangeClosed(1, 13).mapToDouble(i -> 14 - i).toArray();
        assertThat(Estimate.of(rounds)).isEqualTo(new Estimate(7, 3, 11));
        assertThat(Estimate.of(new double[] {4})).isEqualTo(new Estimate(4, 4, 4));
    }

    @Test
    void aDriftThatMeetsBothVariantsLeavesTheRatioAlone() {
        assertThat(Estimate.ratio(new double[] {150, 300, 600}, new double[] {100, 200, 400}))
                .isEqualTo(new Estimate(1.5, 1.5, 1.5));
    }

    @Test
    void aPassMayBeOffByHalfAPercentOrHalfAMicrosecond() {
        Deviation off = Deviation.of(
                new double[] {10_400, 10_600, 1_004_000, 994_000, Double.NaN},
                new double[] {10_000, 10_000, 1_000_000, 1_000_000, 10_000});
        assertThat(off.within()).isEqualTo(2);
        assertThat(off.worstNs()).isEqualTo(-6_000);
    }

    @Test
    void warmingUpAndASpikeAreNoGrowthButASlopeIs() {
        assertThat(Trend.growth(new double[] {1, 5, 9, 10, 10, 10, 10, 10, 10, 10, 99, 10}))
                .isZero();
        assertThat(Trend.growth(IntStream.range(0, 20).asDoubleStream().toArray()))
                .isEqualTo(10);
    }

    @Test
    void aRunCountsOnlyWithEveryPassTimed() {
        assertThatCode(() -> Checks.timing(Variant.AGENT, totals(90, 0, 0))).doesNotThrowAnyException();
        assertThatThrownBy(() -> Checks.timing(Variant.AGENT, totals(60, 0, 1)))
                .hasMessage("dropped 0 passes and 1 frames");
        assertThatThrownBy(() -> Checks.timing(Variant.AGENT, totals(89, 1, 0)))
                .hasMessage("dropped 1 passes and 0 frames");
        assertThatThrownBy(() -> Checks.timing(Variant.AGENT, totals(89, 0, 0))).hasMessage("timed 89 passes, not 90");
        assertThatThrownBy(() -> Checks.timing(Variant.PAUSED, totals(90, 0, 0)))
                .hasMessage("timed 90 passes, not 0");
        assertThatThrownBy(() -> Checks.timing(Variant.OFF, totals(0, 0, 0))).hasMessage("the agent is running");
    }

    @Test
    void limitsAreRaisedOnlyWhereTheRowNeedsIt() {
        assertThat(Variant.AGENT.options(Row.parse("256").shape())).isEmpty();
        assertThat(Variant.AGENT.options(Row.parse("2560").shape())).containsExactly("queries=5120");
        assertThat(Variant.STATS.options(Row.parse(" 30-EACH ").shape())).containsExactly("stats=on");
        assertThatThrownBy(() -> Row.parse("30-twice")).hasMessageContaining("-each, -once");
    }

    private static Totals totals(long timed, long droppedPasses, long droppedFrames) {
        return new Totals(true, 90, timed, droppedPasses, droppedFrames, 0, Map.of());
    }
}
