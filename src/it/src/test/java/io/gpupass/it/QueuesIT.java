package io.gpupass.it;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Queues;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** The multi-queue program, as far as a driver with one queue takes it. */
class QueuesIT extends OnBothDriversAndDirect {
    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Queues.class).on(driver).run();
    }

    @Test
    void uploadComputeAndGraphicsChainedBySemaphores() {
        Report totals = output.totals("async");
        assertThat(totals.passes())
                .isEqualTo(Map.of("upload", (long) FRAMES, "compute", (long) FRAMES, "graphics", (long) FRAMES));
        assertThat(totals.frames()).isEqualTo(2 * FRAMES);
    }

    @Test
    void aRecordingGoesRoundTheQueues() {
        output.totals("moved").assertExactly(FRAMES, Map.of("count", 1));
        output.totals("moved while pending").assertExactly(FRAMES, Map.of("count", 1));
    }

    @Test
    void threadsThatShareAQueueKeepTheirOwnPasses() {
        Report totals = output.totals("threads");
        long each = FRAMES;
        assertThat(totals.passes())
                .isEqualTo(Map.of("thread 0", each, "thread 1", each, "thread 2", each, "thread 3", each));
        assertThat(totals.frames()).isEqualTo(Queues.THREADS * FRAMES);
    }
}
