package io.gpupass.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.model.Report;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullHeapTest {
    private final Rig rig = new Rig();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFrameThatMeetsAFullHeapCountsAsDropped(boolean inTheSampler) {
        rig.addPlain(1, 2);
        if (inTheSampler) {
            rig.samplerMeetsAFullHeap = true;
        } else {
            rig.labels.failOnce();
        }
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
