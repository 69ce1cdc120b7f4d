package io.gpupass.it.frames;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The MXBean's operations cut exactly, by when work was submitted. */
class ExactEdgesIT {
    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(ExactEdges.class).run();
    }

    @Test
    void betweenAResetAndAFlushLiesExactlyWhatWasSubmittedEveryTime() {
        assertThat(output.fact("reset")).isEqualTo("[flushed frames=10 dropped=0 {main=10}]");
    }

    @Test
    void aFlushTakesTransfersThatWaitForASubmitWithPasses() {
        assertThat(output.fact("flushed transfers")).isEqualTo("flushed frames=1 dropped=0 {upload=2}");
    }

    @Test
    void aMeasurementHoldsExactlyItsOwnWorkEveryTime() {
        assertThat(output.fact("measured"))
                .isEqualTo(
                        "[complete [], complete [frames=1 dropped=0 {upload=2}], complete [frames=3 dropped=0 {main=3}]]");
    }

    @Test
    void measurementsLeaveTheTotalsAndTheFramesAlone() {
        assertThat(output.fact("totals around measurements"))
                .isEqualTo("flushed frames=121 dropped=0 {before=31, main=90, upload=90}");
        assertThat(output.fact("paused"))
                .isEqualTo("complete [frames=2 dropped=0 {main=2}] flushed frames=0 dropped=0 {}");
    }

    @Test
    void measurementsNestAndSeeADeviceThatLivesInsideThem() {
        assertThat(output.fact("inner")).isEqualTo("complete [frames=1 dropped=0 {main=1}]");
        assertThat(output.fact("outer")).isEqualTo("complete [frames=2 dropped=0 {before=1, main=1}]");
        assertThat(output.fact("own device")).isEqualTo("complete [frames=1 dropped=0 {upload=1}]");
    }

    @Test
    void aMeasurementSaysWhatItLacks() {
        assertThat(output.fact("too many")).isEqualTo("complete [frames=1 dropped=4 {main=256}]");
        assertThat(output.fact("blocked")).isEqualTo("incomplete []");
    }

    @Test
    void aFlushGivesUpAtItsTimeOutAndLosesNothing() {
        assertThat(output.fact("blocked flush")).isEqualTo("false");
        assertThat(output.fact("unblocked")).isEqualTo("flushed frames=1 dropped=0 {main=1}");
    }

    @Test
    void onceEndFrameIsCalledNothingElseEndsAFrameAndAResetCutsThroughOne() {
        assertThat(output.fact("own frames")).isEqualTo("flushed frames=5 dropped=0 {main=15, upload=5}");
        assertThat(output.fact("open frame flush")).isEqualTo("false");
        assertThat(output.fact("status")).contains("a frame ends at each call of endFrame");
    }

    @Test
    void aMeasurementNeedsNoFrameEndAndIsNotHeldToAFramesRoom() {
        assertThat(output.fact("no frame end")).isEqualTo("complete [frames=1 dropped=0 {main=600}]");
    }
}
