package io.gpupass.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FrameRateTest {
    private static final long MS = 1_000_000;

    @Test
    void aLowIsTheRateOverTheSlowestFrames() {
        FrameRate.Counter counter = new FrameRate.Counter(1_500);
        for (int i = 0; i < 1_000; i++) {
            long ns = i == 500 ? 110 * MS : i % 100 == 0 ? 10 * MS : 5 * MS;
            counter.add(ns, ns);
        }
        assertThat(counter.rate()).isEqualTo(new FrameRate(1e5 / 515, 50, 1000 / 110.0));
    }

    @Test
    void aShortRunsLowsAreItsSlowestFrame() {
        FrameRate.Counter counter = new FrameRate.Counter(2);
        counter.add(0, 0);
        assertThat(counter.rate()).isEqualTo(new FrameRate(0, 0, 0));
        counter.add(20 * MS, 20 * MS);
        assertThat(counter.rate()).isEqualTo(new FrameRate(100, 50, 50));
    }
}
