package io.gpupass.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.timing.Raw;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventStreamTest {
    private final EventStream stream = new EventStream();

    private static SubmitResult submit(long sequence, int passes) {
        Raw raw = Raw.read(sequence);
        for (int pass = 0; pass < passes; pass++) {
            raw.pass(pass, sequence, sequence + pass);
        }
        return raw.submit;
    }

    private List<SubmitResult> drain() {
        return Stream.generate(() -> stream.poll())
                .takeWhile(Objects::nonNull)
                .map(SubmitResult.class::cast)
                .toList();
    }

    @Test
    void itGrowsToItsLimitAndThenRefuses() {
        long accepted = LongStream.rangeClosed(1, 20_000)
                .filter(sequence -> stream.offer(submit(sequence, 30)))
                .count();

        assertThat(accepted).isBetween(3_500L, 8_000L);
        assertThat(drain())
                .extracting(submit -> submit.sequence)
                .isEqualTo(LongStream.rangeClosed(1, accepted).boxed().toList());
        assertThat(stream.offer(submit(accepted + 1, 30))).isTrue();
    }

    @Test
    void nothingIsLostWhenItShrinksAfterABurstAndGrowsAgain() {
        long offered = 0;
        long arrived = 0;
        for (int round = 0; round < 2_000; round++) {
            for (int burst = round % 1_999 == 0 ? 2_000 : 1; burst > 0; burst--) {
                stream.offer(submit(++offered, 30));
            }
            for (SubmitResult submit : drain()) {
                assertThat(submit.sequence).isEqualTo(++arrived);
            }
        }
        assertThat(arrived).isEqualTo(offered);
    }

    @Test
    void hugeEventsFit() {
        for (int sequence = 1; sequence <= 8; sequence++) {
            assertThat(stream.offer(submit(sequence, 32_768))).isTrue();
        }
    }

    @Test
    void eventsStayWholeAndInOrderWhileItGrowsUnderTheReader() {
        CompletableFuture<Long> accepted = CompletableFuture.supplyAsync(() -> IntStream.rangeClosed(1, 2_000)
                .filter(sequence -> stream.offer(submit(sequence, sequence)))
                .count());
        long arrived = 0;
        long last = 0;
        for (boolean done = false; !done; ) {
            done = accepted.isDone();
            for (SubmitResult submit : drain()) {
                assertThat(submit.sequence).isGreaterThan(last).isEqualTo(submit.timed.size());
                assertThat(submit.timed.endTick(submit.timed.size() - 1)).isEqualTo(2 * submit.sequence - 1);
                last = submit.sequence;
                arrived++;
            }
        }
        assertThat(arrived).isEqualTo(accepted.join());
    }
}
