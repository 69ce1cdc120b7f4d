package io.gpupass.it.names;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import org.junit.jupiter.api.Test;

class GarbageIT {
    /** A stack walk allocates, so this rules out both. */
    @Test
    void passesWithLabelsOrObjectNamesAllocateNothing() {
        Output bare =
                Fork.host(Garbage.class).withoutValidation().withoutAgent().run();
        Output timed = Fork.host(Garbage.class).withoutValidation().run();

        assertThat(timed.totals("end").passes()).containsOnlyKeys("named", "ui", "frame", "queue");
        assertThat(timed.fact("bytes")).isEqualTo(bare.fact("bytes"));
    }
}
