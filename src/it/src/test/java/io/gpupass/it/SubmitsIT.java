package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Submits;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Every way to submit. */
class SubmitsIT extends OnBothDriversAndDirect {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Submits.class).on(driver).run();
    }

    @Test
    void submit2AndItsAliasInBothForms() {
        output.totals("submit2").assertExactly(FRAMES, Map.of("a", 1, "b", 1));
    }

    @Test
    void severalBatchesAreOneFrame() {
        output.totals("batches").assertExactly(FRAMES, Map.of("a", 1, "b", 1, "c", 1));
    }

    @Test
    void aBufferInTwoBatchesIsTimedOrCountedInEach() {
        Report totals = output.totals("same in two batches");
        assertThat(totals.frames()).isEqualTo(FRAMES);
        assertThat(totals.entry("main").passes() + totals.droppedPasses()).isEqualTo(2 * FRAMES);
    }

    @Test
    void emptySubmitsAreNoFramesAndStillSignalTheirFence() {
        output.totals("empty").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void timelineSemaphoresWithoutAnyFence() {
        output.totals("timeline").assertExactly(FRAMES, Map.of("a", 1, "b", 1));
    }

    @Test
    void aSubmitThatSaysItIsUnprotectedIsTimed() {
        output.totals("unprotected").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void aSubmitWithDeviceMasksIsTimedIfItNeedsNoCopyAndElseExplained() {
        if (driver == Driver.DIRECT) {
            assertThat(output.totals("device masks").passes())
                    .isEqualTo(Map.of("main", (long) FRAMES, "plain", (long) FRAMES));
            assertThat(output.messages("device masks")).isEmpty();
            return;
        }
        output.totals("device masks").assertExactly(FRAMES, Map.of("plain", 1), 0, FRAMES);
        assertThat(output.messages("device masks")).hasSize(1);
    }

    @Test
    void theStartMessageSaysHowResultsAreRead() {
        assertThat(output.messages("^Timing llvmpipe"))
                .isNotEmpty()
                .allMatch(message -> message.endsWith(
                        driver == Driver.DIRECT ? "Results are read directly." : "Results are copied on the GPU."));
    }

    @Test
    void transfersJoinTheNextFrame() {
        output.totals("uploads").assertExactly(FRAMES, Map.of("upload", 2, "main", 1));
    }

    @Test
    void aRecordingOutlivesAPause() {
        output.totals("paused").assertExactly(FRAMES, Map.of("main", 1));
    }
}
