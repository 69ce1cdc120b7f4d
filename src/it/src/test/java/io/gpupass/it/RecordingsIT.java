package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Recordings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** Every way to record, reuse and give up a command buffer. */
class RecordingsIT extends OnBothDriversAndDirect {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Recordings.class).on(driver).run();
    }

    @Test
    void recordedOnceAndSubmittedForEver() {
        output.totals("once").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void noRecordingOutlivesItsReset() {
        for (String way : List.of("implicit", "reset", "pool reset", "freed")) {
            Report totals = output.totals(way);
            assertThat(totals.passes()).as(way).isEqualTo(Map.of("small", FRAMES / 2L, "large", 40L * FRAMES / 2));
            assertThat(List.of(totals.frames(), totals.droppedPasses(), totals.droppedFrames()))
                    .as(way)
                    .containsExactly((long) FRAMES, 0L, 0L);
        }
    }

    @Test
    void whatIsNeverSubmittedCountsNowhere() {
        output.totals("abandoned").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void aBufferPendingManyTimesIsTimedEachTime() {
        output.totals("simultaneous").assertExactly(FRAMES, Map.of("main", 1));
    }

    @Test
    void theEarlierRunOfABufferListedTwiceIsDropped() {
        output.totals("twice").assertExactly(FRAMES, Map.of("twice", 1, "between", 1), FRAMES, 0);
        assertThat(output.messages("twice in one submit")).hasSize(1);
    }

    @Test
    void threadsRecordSideBySide() {
        output.totals("threads")
                .assertExactly(
                        FRAMES,
                        IntStream.range(0, Recordings.THREADS)
                                .boxed()
                                .collect(Collectors.toMap(i -> "thread " + i, i -> 10)));
    }

    @Test
    void liveRecordingsMayOutgrowOnePool() {
        output.totals("many").assertExactly(Recordings.LIVE_RECORDINGS, Map.of("main", 1));
    }

    @Test
    void aRegionSpansBuffersAndSubmits() {
        output.totals("spanning labels").assertExactly(FRAMES, Map.of("outer/inner", 1, "outer", 1, "after", 1));
    }
}
