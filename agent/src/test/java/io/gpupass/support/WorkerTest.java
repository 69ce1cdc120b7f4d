package io.gpupass.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WorkerTest {
    @Test
    void goesOnEvenIfAFaultCannotBeReported() {
        Worker worker = new Worker("gpupass-test", fault -> {
            throw new OutOfMemoryError();
        });
        worker.start();
        worker.offer(
                () -> {
                    throw new IllegalStateException();
                },
                1,
                1);

        assertThat(worker.flush(20_000)).isTrue();
        assertThat(worker.offer(() -> {}, 1, 1)).isTrue();
    }
}
