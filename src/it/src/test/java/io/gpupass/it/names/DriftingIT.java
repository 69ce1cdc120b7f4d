package io.gpupass.it.names;

import static io.gpupass.it.names.Drifting.COUNTED_FRAMES;
import static io.gpupass.it.names.Drifting.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Every test counts all the passes that were submitted, and allows no drop. */
class DriftingIT {
    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(Drifting.class).options("interval=" + FRAMES).run();
    }

    @Test
    void aRegionLeftOpenInEveryFrameIsNoPartOfAName() {
        output.totals("leak always").assertExactly(FRAMES, Map.of("scene/shadow", 1, "scene/bloom", 1));
        assertThat(output.passLines().get(0).passes()).containsOnlyKeys("scene/shadow", "scene/bloom");
    }

    @Test
    void aRegionLeftOpenOnceMergesNoPasses() {
        output.totals("leak once")
                .assertExactly(FRAMES, Map.of("cull", 1, "sort", 1, "Drifting.shadow", 1, "Drifting.bloom", 1));
    }

    @Test
    void aQueueRegionLeftOpenIsNoPartOfAName() {
        output.totals("leak on queue").assertExactly(FRAMES, Map.of("frame/shadow", 1));
    }

    @Test
    void oneMessageNamesEachOpenRegion() {
        assertThat(output.messages("stays open"))
                .extracting(message -> message.split("\"", -1)[1])
                .containsExactly("sky", "water", "frame");
    }

    @Test
    void aRegionThatIsMeantToLastStillNamesAndMergesItsDispatches() {
        output.totals("job").assertExactly(FRAMES, Map.of("job", 1));
    }

    @Test
    void aFrameNumberIsFoldedAndLeavesRoomWhileFixedNumbersStayApart() {
        Report totals = output.totals("counter");
        long frames = COUNTED_FRAMES;

        assertThat(totals.passes())
                .isEqualTo(Map.of(
                        "Frame #/cascade 0", frames,
                        "Frame #/cascade 1", frames,
                        "Frame #/bloom", frames,
                        "menu", (long) Drifting.MENU_FRAMES));
        assertThat(totals.droppedPasses() + totals.droppedFrames()).isZero();
        assertThat(output.stderr()).contains("Frame #/bloom").doesNotContainPattern("Frame \\d+/|<other>");
    }

    @Test
    void theTargetsOfFramesInFlightAreOnePass() {
        output.totals("in flight").assertExactly(FRAMES, Map.of("gbuffer[#]", 1, "cascade0", 1, "cascade1", 1));
    }

    @Test
    void dynamicResolutionAddsNoPass() {
        output.totals("scaled")
                .assertExactly(FRAMES, Map.of("Canvas.clear", 1, "Canvas.clear #2", 1, "Canvas.clear #3", 1));
    }
}
