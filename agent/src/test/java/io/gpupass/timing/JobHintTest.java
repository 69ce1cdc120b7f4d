package io.gpupass.timing;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.EndedBy;
import io.gpupass.model.PassKind;
import org.junit.jupiter.api.Test;

class JobHintTest {
    private static final int UPLOAD = 9;

    private final Rig rig = new Rig();

    /** Each step is the name ids of one frame. */
    private long suggestions(EndedBy by, int[]... steps) {
        long tick = 0;
        for (int number = 1; number <= 100; number++) {
            Raw raw = Raw.read(number);
            raw.frame.endedBy = by;
            for (int id : steps[number % steps.length]) {
                tick += 10;
                raw.pass(id, id == UPLOAD ? PassKind.TRANSFER : PassKind.RENDER, tick, tick + 5);
            }
            rig.add(raw);
        }
        assertThat(rig.frames).hasSize(100);
        return rig.frames.stream()
                .filter(new JobHint(rig.ledger::nameOf)::isDueAfter)
                .count();
    }

    @Test
    void stepsThatTakeTurnsGetOneSuggestionEvenIfTheyBeginAlike() {
        assertThat(suggestions(EndedBy.SUBMIT, new int[] {0, 1}, new int[] {0, 2}))
                .isOne();
    }

    @Test
    void presentedFramesGetNone() {
        assertThat(suggestions(EndedBy.PRESENT, new int[] {0}, new int[] {1})).isZero();
    }

    @Test
    void idsWithOneTextAreOnePass() {
        rig.labels.name(0, "main").name(1, "main");
        assertThat(suggestions(EndedBy.SUBMIT, new int[] {0}, new int[] {1})).isZero();
    }

    @Test
    void aPassOrAnUploadThatComesNowAndThenMakesNoJob() {
        assertThat(suggestions(EndedBy.SUBMIT, new int[] {UPLOAD, 0}, new int[] {1, 0}))
                .isZero();
    }
}
