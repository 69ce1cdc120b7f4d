package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.Failures;
import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Rule;
import io.gpupass.vulkan.fake.Setup;
import org.junit.jupiter.api.Test;

class DirectReadTest extends Scenario {
    @Test
    void aOneTimeBufferGetsItsTimestampsAndTheSubmitGetsNothing() {
        start(new Setup().direct());
        HostCommands commands = pool.primary();
        for (int ticks = 30; ticks < 50; ticks++) {
            host.submit(queue, commands.beginOneTime().render("main", ticks).end());
            assertThat(commands.buffer.agentCommands()).isEqualTo(2);
            host.gpu.runAll();
        }
        assertThat(host.frames()).hasSize(20).startsWith("main=30", "main=31").endsWith("main=49");
        assertThat(host.capture.status()).endsWith("Results are read directly.");
        assertSubmitsUntouched();
    }

    @Test
    void aRecordingThatRunsAgainIsNeverReadBeforeItHasRun() {
        start(new Setup().direct().options("stats=on"));
        HostCommands commands = recorded("main", 30);
        for (int frame = 0; frame < 3; frame++) {
            host.submit(queue, commands);
            host.harvest();
            assertThat(host.published()).hasSize(frame);
            host.gpu.runAll();
        }
        assertThat(host.frames()).containsExactly("main=30", "main=30", "main=30");
        assertSubmitsUntouched();
    }

    @Test
    void aRecordingStaysValidAfterTheAgentHasStopped() {
        start(new Setup().direct());
        HostCommands commands = recorded("main", 30);
        host.submit(queue, commands);
        host.gpu.runAll();
        host.api.fault(new IllegalStateException());
        for (int frame = 0; frame < 2; frame++) {
            host.submit(queue, commands);
            host.gpu.runAll();
        }
        assertThat(host.frames()).containsExactly("main=30");
    }

    @Test
    void aRunIsReadBeforeAQueueThatIsNotTimedOverwritesIt() {
        start(new Setup().direct());
        FakeQueue shared = host.gpu.newQueue(Setup.GRAPHICS);
        host.capture.queues.sharedQueueGot(shared.handle);
        HostCommands commands = recorded("main", 30);
        host.submit(queue, commands);
        host.gpu.runAll();
        host.submit(shared, commands);

        assertThat(host.frames()).containsExactly("main=30");
        assertThat(host.published().get(0).entries().get(0).beginTick())
                .isEqualTo(host.executed().get(0).beginTick);
    }

    @Test
    void theQueriesOfDrawsAreStillResetWhileTheJvmExits() {
        start(new Setup().direct().options("draws=on"));
        HostCommands commands = withSampledSecondary();
        host.submit(queue, commands);
        host.capture.close();

        for (int frame = 0; frame < 2; frame++) {
            host.gpu.runAll();
            host.submit(queue, commands);
        }
        host.gpu.runAll();

        assertThat(host.gpu.broken).isEmpty();
    }

    @Test
    void theQueriesOfDrawsAreStillResetAfterAFaultInTheMiddleOfASubmit() {
        start(new Setup().direct().options("draws=on"));
        HostCommands commands = withSampledSecondary();
        host.gpu.failures.faultAfter(0);

        for (int frame = 0; frame < 3; frame++) {
            host.submit(queue, commands);
            host.gpu.runAll();
        }

        assertThat(host.api.isStopped()).isTrue();
        assertThat(host.gpu.broken).isEmpty();
    }

    @Test
    void theQueriesOfDrawsAreStillResetAfterAReadHasFailed() {
        start(new Setup().direct().options("draws=on"));
        HostCommands commands = withSampledSecondary();
        host.submit(queue, commands);
        host.gpu.runAll();
        host.gpu.failures.failAfter(0, Failures.OUT_OF_MEMORY);
        host.submit(queue, commands);
        assertThat(host.frames()).containsExactly("DROPPED", "cull=30");
        assertThat(host.gpu.broken).isEmpty();
    }

    @Test
    void theQueriesOfDrawsAreResetAlthoughACopyWithoutAnEventHoldsUpTheirRead() {
        start(new Setup().direct().events(false).options("draws=on"));
        HostCommands commands = withSampledSecondary();
        host.submit(
                queue,
                commands,
                pool.primary().beginSimultaneous().render("shared", 20).end());
        queue.runHostWork();
        host.submit(queue, commands);
        host.settle();
        assertThat(host.gpu.broken).isEmpty();
    }

    @Test
    void simultaneousUseIsCopiedBesideWorkThatIsReadDirectly() {
        start(new Setup().direct());
        HostCommands shared =
                pool.primary().beginSimultaneous().render("shared", 20).end();
        host.submit(queue, shared);
        host.submit(queue, recorded("plain", 30));
        host.submit(queue, shared);
        assertThat(host.frames()).containsExactly("shared=20", "plain=30", "shared=20");
        assertThat(queue.copiesSubmitted).isEqualTo(2);
        assertWarned();
    }

    @Test
    void aBufferThatIsWronglySubmittedWhilePendingLosesOneRun() {
        start(new Setup().direct());
        HostCommands commands = recorded("main", 30);
        for (int frame = 0; frame < 3; frame++) {
            host.submit(queue, commands);
        }
        assertThat(host.frames()).containsExactly("DROPPED", "main=30", "main=30");
        assertWarned(VulkanCause.STILL_PENDING);
    }

    @Test
    void aTransferQueueIsTimedInOneTimeBuffers() {
        start(new Setup().direct());
        FakeQueue uploads = host.queue(Setup.TRANSFER);
        HostCommandPool transfers = host.pool(Setup.TRANSFER);
        host.submit(
                uploads, transfers.primary().beginOneTime().transfer("once", 9).end());
        host.submit(uploads, transfers.primary().begin().transfer("reusable", 8).end());
        host.settle();
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("once=9 main=30");
        assertWarned(VulkanCause.REUSABLE_TRANSFER);
    }

    @Test
    void aBatchWithDeviceMasksIsTimed() {
        start(new Setup().direct());
        host.submit(queue, Batch.of(recorded("main", 30)).withDeviceMasks());
        assertThat(host.frames()).containsExactly("main=30");
        assertSubmitsUntouched();
    }

    @Test
    void aDeviceWithoutAResetFromTheHostIsCopied() {
        start(new Setup().driver(Driver.NEVER_BLOCKS));
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("main=30");
        assertThat(queue.copiesSubmitted).isEqualTo(1);
        assertThat(host.capture.status()).endsWith("Results are copied on the GPU.");
    }

    @Test
    void controlTheDeviceNoticesAReadOfOldResultsAndAResetOfPendingQueries() {
        start(new Setup().direct());
        HostCommands commands = recorded("main", 30);
        host.submit(queue, commands);
        long queries = host.gpu.pools.keySet().iterator().next();
        host.gpu.resetQueriesOnHost(queries, 0, 1);
        assertThat(host.gpu.broken).contains(Rule.HOST_RESET_ONLY_WHEN_IDLE);
        host.settle();
        host.gpu.broken.clear();

        host.api.fault(new IllegalStateException());
        host.submit(queue, commands);
        host.gpu.readQueries(QueryType.TIMESTAMP, queries, 0, 2, new long[2], 0);
        assertThat(host.gpu.broken).containsExactly(Rule.READ_ONLY_AFTER_HOST_RESET);
        host.gpu.broken.clear();
    }

    private HostCommands withSampledSecondary() {
        HostCommands inner = pool.secondary().begin().compute("cull", 30).end();
        return pool.primary().begin().execute(inner).end();
    }

    private void assertSubmitsUntouched() {
        host.destroyDevice();
        assertThat(queue.copiesSubmitted + queue.fencesSubmitted).isZero();
        assertWarned();
    }
}
