package io.gpupass.publish.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GcPausesTest {
    private static final long MS = 1_000_000;

    private long totalMs = 500;
    private long nowMs = 100;

    @Test
    void aPauseBelongsToTheFrameThatHasRoomForIt() {
        GcPauses pauses = new GcPauses(() -> totalMs, () -> nowMs * MS);
        nowMs = 110;
        pauses.poll();
        totalMs += 40;
        nowMs = 158;
        assertThat(pauses.pausedNs(112 * MS, 156 * MS)).isEqualTo(40 * MS);
        assertThat(pauses.pausedNs(50 * MS, 112 * MS)).isZero();
        assertThat(pauses.pausedNs(156 * MS, 300 * MS)).isZero();
    }
}
