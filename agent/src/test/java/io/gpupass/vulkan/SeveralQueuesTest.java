package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.FrameCause;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.Batch;
import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Setup;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SeveralQueuesTest extends Scenario {
    @Test
    void asyncComputeJoinsTheFrameAndHoldsItUntilItIsDone() {
        start("");
        long swapchain = host.swapchain();
        host.submit(
                host.queue(Setup.COMPUTE),
                host.pool(Setup.COMPUTE).primary().begin().compute("cull", 70).end());
        host.submit(queue, recorded("main", 30));
        host.present(swapchain);
        queue.run(Integer.MAX_VALUE);
        host.harvest();
        assertThat(host.published()).isEmpty();

        assertThat(host.frames()).containsExactly("cull=70 main=30");
        assertThat(host.published().get(0).entries())
                .extracting(Published.Entry::queue)
                .containsExactly(1, 0);
        assertWarned();
    }

    @Test
    void aTransferQueueIsLeftAlone() {
        start("");
        FakeQueue uploads = host.queue(Setup.TRANSFER);
        HostCommands upload = host.pool(Setup.TRANSFER).primary();
        for (int i = 0; i < 20; i++) {
            host.submit(uploads, upload.begin().transfer("upload", 9).end());
            host.submit(queue, recorded("main", 30));
            host.settle();
        }
        host.destroyDevice();
        assertThat(host.frames()).hasSize(20).containsOnly("main=30");
        assertThat(upload.buffer.agentCommands() + uploads.copiesSubmitted + uploads.fencesSubmitted)
                .isZero();
        assertWarned(VulkanCause.UNTIMED_QUEUE);
    }

    @Test
    void aFamilyWithoutTimestampsIsLeftAloneWhileAnotherIsTimed() {
        start(new Setup().families(new QueueFamily(0, true, true, 64), new QueueFamily(1, false, true, 0)));
        host.submit(
                host.queue(1), host.pool(1).primary().begin().compute("cull", 9).end());
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("main=30");
        assertWarned(VulkanCause.UNTIMED_QUEUE);
    }

    @Test
    void anInternallySynchronizedQueueIsLeftAlone() {
        start("");
        FakeQueue shared = host.gpu.newQueue(Setup.GRAPHICS);
        host.capture.queues.sharedQueueGot(shared.handle);
        host.submit(shared, recorded("main", 30));
        assertThat(host.frames()).isEmpty();
        assertThat(shared.copiesSubmitted).isZero();
        assertWarned(VulkanCause.SHARED_QUEUE);
    }

    @Test
    void aRecordingMovesToAnotherQueueAsSoonAsASemaphoreAllows() {
        start("");
        FakeQueue other = host.queue(Setup.GRAPHICS);
        HostCommands moving = recorded("moving", 30);
        host.submit(queue, Batch.of(moving).signalling(), Batch.of(recorded("slow", 50)));
        while (moving.buffer.isPending()) {
            queue.run(1);
        }
        host.submit(other, moving);
        other.run(Integer.MAX_VALUE);
        assertThat(host.frames()).containsExactly("moving=30 slow=50", "moving=30");
        assertWarned();
    }

    @Test
    void aSimultaneousBufferThatTakesTurnsOnTwoQueuesIsTimed() {
        start("");
        FakeQueue other = host.queue(Setup.GRAPHICS);
        HostCommands shared = simultaneous();
        for (int i = 0; i < 20; i++) {
            host.submit(i % 2 == 0 ? queue : other, shared);
            host.gpu.runAll();
        }
        assertThat(host.frames()).hasSize(20).containsOnly("shared=30");
        assertWarned();
    }

    @Test
    void aRunThatALaterFrameSpoilsIsExplainedThoughThatFrameNeverEnds() {
        start("");
        long swapchain = host.swapchain();
        HostCommands shared = simultaneous();
        host.submit(queue, shared);
        host.present(swapchain);
        host.submit(host.queue(Setup.GRAPHICS), shared);
        assertThat(host.frames()).containsExactly("DROPPED");
        assertWarned(VulkanCause.TWO_QUEUES);
    }

    @Test
    void simultaneousUseOnTwoQueuesDropsEveryRunThatMayOverlap() {
        start("");
        FakeQueue other = host.queue(Setup.GRAPHICS);
        HostCommands shared = simultaneous();
        host.submit(queue, shared, recorded("beside", 5));
        host.submit(other, shared);
        host.submit(other, shared);
        for (boolean moved = true; moved; ) {
            moved = queue.run(1);
            moved |= other.run(2);
        }
        host.submit(other, shared);
        assertThat(host.frames()).containsExactly("DROPPED", "DROPPED", "DROPPED", "shared=30");
        assertWarned(VulkanCause.TWO_QUEUES);
    }

    @Test
    void aRunThatWaitsForAnotherQueueOnlyAtALateStageCannotStarveThatQueuesCopy() {
        start("");
        FakeQueue other = host.queue(Setup.GRAPHICS);
        HostCommands shared = simultaneous();
        AtomicBoolean signalled = new AtomicBoolean();
        host.submit(queue, Batch.of(shared).signalling(signalled));
        host.submit(other, Batch.of(shared).waitingBeforeItsWorkFor(signalled::get));

        // The first queue has written its timestamps, but not copied them, when the second one starts.
        while (host.executed().get(0).endTick == 0) {
            queue.run(1);
        }
        queue.run(2);
        other.run(Integer.MAX_VALUE);
        host.gpu.runAll();

        assertThat(shared.buffer.isPending()).as("both queues wait for ever").isFalse();
        assertWarned(VulkanCause.TWO_QUEUES);
    }

    @Test
    void aFailedSubmitToASecondQueueDoesNotHideTheFirst() {
        start("");
        FakeQueue other = host.queue(Setup.GRAPHICS);
        HostCommands shared = simultaneous();
        host.submit(queue, shared);
        host.failToSubmit(other, Batch.of(shared));
        host.submit(other, shared);
        assertThat(host.frames()).containsExactly("DROPPED", "DROPPED");
    }

    @Test
    void aQueueThatIsNeverUsedAgainDoesNotKeepARecordingUntimed() {
        start("");
        FakeQueue abandoned = host.queue(Setup.GRAPHICS);
        FakeQueue failed = host.queue(Setup.GRAPHICS);
        HostCommands shared = simultaneous();
        host.reporter.enabled = false;
        host.submit(abandoned, shared);
        host.reporter.enabled = true;
        host.gpu.runAll();
        host.failToSubmit(failed, Batch.of(shared));
        host.submit(queue, shared);
        assertThat(host.frames()).containsExactly("SKIPPED", "shared=30");
    }

    @Test
    void aBlockedQueueDropsFramesHoldsNothingMoreAndRecovers() {
        // A slot has room for one pass.
        start("queries=2");
        AtomicBoolean signalled = new AtomicBoolean();
        HostCommands shared = simultaneous();
        host.submit(queue, Batch.of(shared).waitingFor(signalled::get));
        int objects = host.gpu.objects();
        for (int i = 0; i < 999; i++) {
            host.submit(queue, shared);
            host.gpu.elapseMs(100);
            host.settle();
        }
        assertThat(host.frames()).hasSize(996).containsOnly("DROPPED");
        assertThat(host.gpu.objects()).isEqualTo(objects);

        signalled.set(true);
        host.gpu.runAll();
        host.submit(queue, shared);
        assertThat(host.frames()).filteredOn("shared=30"::equals).hasSize(5);
        assertWarned(FrameCause.SUBMITS_BUSY);
    }

    @Test
    void aBlockedQueueHoldsUpNoOther() {
        start("");
        AtomicBoolean signalled = new AtomicBoolean();
        host.submit(host.queue(Setup.GRAPHICS), Batch.of(recorded("late", 9)).waitingFor(signalled::get));
        for (int i = 0; i < 50; i++) {
            host.submit(queue, recorded("main", 30));
            host.gpu.runAll();
        }
        assertThat(host.frames()).hasSize(50).containsOnly("main=30");
        signalled.set(true);
        assertThat(host.frames()).hasSize(51).startsWith("late=9");
    }

    @Test
    void aFrameStartsWithTheSubmitThatBeganFirstNotTheOneThatReturnedFirst() {
        start("");
        long swapchain = host.swapchain();
        FakeQueue other = host.queue(Setup.GRAPHICS);
        long began = host.gpu.nanoTime();
        Runnable overtake = () -> {
            host.gpu.elapseMs(500);
            host.submit(other, recorded("second", 5));
        };
        host.submit(queue, true, overtake, Batch.of(recorded("first", 9)));
        host.present(swapchain);
        host.settle();
        assertThat(host.published().get(0).raw().host().submitNanos()).isEqualTo(began);
    }

    private HostCommands simultaneous() {
        return pool.primary().beginSimultaneous().render("shared", 30).end();
    }
}
