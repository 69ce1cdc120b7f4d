package io.gpupass.frames;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.RawFrame;
import io.gpupass.timing.Raw;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FrameRingTest {
    private final FrameRing ring = new FrameRing();
    private final RawFrame out = new RawFrame();

    private static RawFrame frame(long number, int passes) {
        Raw raw = Raw.read(number);
        for (int pass = 0; pass < passes; pass++) {
            raw.pass(pass, number, number + pass);
        }
        return raw.frame;
    }

    @Test
    void itGrowsToItsLimitAndThenCountsWhatItLoses() {
        int offered = 20_000;
        for (int number = 1; number <= offered; number++) {
            ring.offer(frame(number, 30));
        }
        long arrived = 0;
        while (ring.poll(out)) {
            assertThat(out.number).isEqualTo(++arrived);
        }
        assertThat(arrived).isBetween(3_500L, 8_000L).isEqualTo(offered - ring.lost());
        assertThat(ring.offer(frame(offered + 1, 30))).isTrue();
    }

    @Test
    void noFrameIsLostWhenItShrinksAfterABurstAndGrowsAgain() {
        long offered = 0;
        long arrived = 0;
        for (int round = 0; round < 1_000; round++) {
            for (int burst = round % 999 == 0 ? 2_000 : 1; burst > 0; burst--) {
                ring.offer(frame(++offered, 30));
            }
            while (ring.poll(out)) {
                assertThat(out.number).isEqualTo(++arrived);
            }
        }
        assertThat(arrived).isEqualTo(offered);
    }

    @Test
    void hugeFramesFit() {
        for (int number = 1; number <= 8; number++) {
            assertThat(ring.offer(frame(number, 32_768))).isTrue();
        }
    }

    @Test
    void framesStayWholeAndInOrderWhileItGrowsUnderTheReader() {
        CompletableFuture<Void> producer = CompletableFuture.runAsync(() -> {
            for (int number = 1; number <= 2_000; number++) {
                ring.offer(frame(number, number));
            }
        });
        long arrived = 0;
        long last = 0;
        for (boolean done = false; !done; ) {
            done = producer.isDone();
            while (ring.poll(out)) {
                assertThat(out.number).isGreaterThan(last).isEqualTo(out.size());
                assertThat(out.endTick(out.size() - 1)).isEqualTo(2 * out.number - 1);
                last = out.number;
                arrived++;
            }
        }
        assertThat(arrived + ring.lost()).isEqualTo(2_000);
    }
}
