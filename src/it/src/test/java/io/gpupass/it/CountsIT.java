package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Counted;
import io.gpupass.it.kit.Scene;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The counts of Vulkan's calls. */
class CountsIT {
    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(Counted.class).options("cpu=on,interval=" + FRAMES).run();
    }

    @Test
    void aBufferThatIsRecordedOnceCountsInEveryFrame() {
        Report totals = output.totals("recorded once").assertCalls(100, 3, 4, 3, 0, 0, 0);
        assertThat(totals.entry("main").number("draws")).isEqualTo(100 * FRAMES);
        assertThat(totals.entry("main").number("width")).isEqualTo(Scene.SIZE);
        assertThat(totals.entry("main").number("height")).isEqualTo(Scene.SIZE);
        assertThat(totals.entry("count").number("draws")).isZero();
        assertThat(totals.entry("count").number("dispatches")).isEqualTo(3 * FRAMES);
        assertThat(output.lines("[GPU-CALLS"))
                .first()
                .isEqualTo(
                        "[GPU-CALLS f#12] draws=100 dispatches=3 pipelines=4 textures=3 uploads=0 uploaded=0.00MB readbacks=0");
    }

    @Test
    void aSecondaryCountsEachTimeThatItRuns() {
        Report inside = output.totals("contents").assertCalls(4, 0, 4, 0, 0, 0, 0);
        assertThat(inside.entry("main").number("draws")).isEqualTo(3 * FRAMES);
        Report whole = output.totals("whole").assertCalls(1, 1, 2, 1, 0, 0, 0);
        assertThat(whole.entry("draw").number("draws")).isEqualTo(FRAMES);
        assertThat(whole.entry("draw").number("width")).isEqualTo(Scene.SIZE);
    }

    @Test
    void aSuspendedPassHasTheDrawsOfAllItsPieces() {
        assertThat(output.totals("suspended").assertCalls(4, 0, 4, 0, 0, 0, 0).entries())
                .extracting(entry -> entry.number("draws"))
                .containsExactly(2.0 * FRAMES, 2.0 * FRAMES);
    }

    @Test
    void copiesAreUploadsOrReadBacks() {
        output.totals("copies").assertCalls(1, 0, 1, 0, 5, 16 + 72 + 128 + 2 * 1_024, 2);
    }
}
