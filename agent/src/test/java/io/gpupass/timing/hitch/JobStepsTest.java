package io.gpupass.timing.hitch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.model.EndedBy;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.PassKind;
import io.gpupass.timing.Raw;
import io.gpupass.timing.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hitches where each submit is a frame. */
class JobStepsTest {
    private static final long MS = 1_000_000;
    private static final int LIGHT = 0;
    private static final int HEAVY = 1;

    private final Rig rig = new Rig();
    private long number;

    private Raw step(int name, long gpuMs, long workMs, long waitMs) {
        long tick = ++number * 10_000 * MS;
        Raw raw = Raw.read(number).pass(name, tick, tick + gpuMs * MS);
        raw.frame.endedBy = EndedBy.SUBMIT;
        raw.frame.wallNs = (workMs + waitMs) * MS;
        raw.frame.waitNs = waitMs * MS;
        return raw;
    }

    /** The host waits for the job before, prepares this one, and submits its steps. */
    private void job(int lightSteps, long heavyMs) {
        rig.add(step(LIGHT, 1, 30, lightSteps + heavyMs));
        for (int i = 1; i < lightSteps; i++) {
            rig.add(step(LIGHT, 1, 1, 0));
        }
        rig.add(step(HEAVY, heavyMs, 1, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 29, 500})
    void aHeavyStepIsAHitchOnlyWhenItIsHeavierThanUsual(int lightSteps) {
        for (int i = 0; i < 20; i++) {
            job(lightSteps, 50);
        }
        job(lightSteps, 150);
        assertThat(rig.hitches)
                .extracting(Hitch::frame, Hitch::usualNs, Hitch::cause, Hitch::label)
                .containsExactly(tuple(number, 50 * MS, HitchCause.PASS, "L1"));
    }

    @Test
    void aWaitForManyEqualStepsIsNoHitch() {
        for (int i = 1; i <= 500; i++) {
            rig.add(step(LIGHT, 2, 1, i % 100 == 0 ? 100 : 0));
        }
        assertThat(rig.hitches).isEmpty();
    }

    @Test
    void aStallIsFoundEvenIfItsFrameHasAnUploadForTheFirstTime() {
        for (int i = 0; i < 50; i++) {
            rig.add(step(LIGHT, 1, 1, 0));
        }
        Raw loading = step(LIGHT, 1, 80, 0);
        long tick = loading.submit.timed.endTick(0);
        rig.add(loading.pass(2, PassKind.TRANSFER, tick, tick + MS));
        assertThat(rig.hitches).extracting(Hitch::frame, Hitch::cause).containsExactly(tuple(51L, HitchCause.CPU));
    }
}
