package io.gpupass.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.model.Report;
import java.util.List;
import org.junit.jupiter.api.Test;

class FullHeapTest {
    private final Rig rig = new Rig();

    @Test
    void aFrameThatMeetsAFullHeapCountsAsDropped() {
        rig.addPlain(1, 2);
        rig.labels.failOnce();
        assertThatThrownBy(() -> rig.add(Raw.read(3).pass(7, 30_000_000, 31_000_000)))
                .isInstanceOf(OutOfMemoryError.class);
        rig.addPlain(4, 60);
        rig.waitMs(1_000);
        assertThat(List.of(rig.windows.get(0), rig.ledger.totals().report()))
                .extracting(Report::frames, Report::droppedFrames)
                .containsOnly(tuple(59L, 1L));
        assertThat(rig.messages).containsExactly(Loss.HEAP_FULL.message());
    }
}
