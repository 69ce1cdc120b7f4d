package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.FakeQueue;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Setup;
import java.util.List;
import org.junit.jupiter.api.Test;

class PauseAndAttachTest extends Scenario {
    @Test
    void aPauseAddsNothingToSubmitsOrShortLivedRecordingsAndCountsNowhere() {
        start("");
        HostCommands commands = pool.primary();
        for (boolean enabled : List.of(true, false, false, true)) {
            host.reporter.enabled = enabled;
            host.submit(queue, commands.beginOneTime().render("main", 30).end());
            assertThat(commands.buffer.agentCommands() > 0).isEqualTo(enabled);
            host.gpu.runAll();
        }
        assertThat(host.frames()).containsExactly("main=30", "SKIPPED", "SKIPPED", "main=30");
        assertThat(queue.copiesSubmitted).isEqualTo(2);
        assertWarned();
    }

    @Test
    void aLastingRecordingMadeDuringAPauseIsTimedAfterIt() {
        start("");
        host.reporter.enabled = false;
        HostCommands lasting = recorded("lasting", 30);
        HostCommands brief = pool.primary().beginOneTime().render("brief", 9).end();
        host.reporter.enabled = true;
        host.submit(queue, lasting, brief);
        assertThat(host.frames()).containsExactly("lasting=30 dropped=1");
        assertWarned(VulkanCause.RECORDED_UNTIMED);
    }

    @Test
    void aFrameThatAPauseCutsIsNotPublishedInPart() {
        start("");
        long swapchain = host.swapchain();
        for (boolean first : List.of(true, false)) {
            host.reporter.enabled = first;
            host.submit(queue, recorded("first", 10));
            host.reporter.enabled = !first;
            host.submit(queue, recorded("second", 10));
            host.present(swapchain);
        }
        assertThat(host.frames()).containsExactly("SKIPPED", "SKIPPED");
    }

    @Test
    void lateAttachWithOneGraphicsFamilyLearnsItFromARenderPass() {
        attach(new Setup());
        HostCommands commands = pool.primary();
        for (int i = 0; i < 2; i++) {
            host.submit(
                    queue,
                    commands.begin().compute("cull", 9).render("main", 30).end());
            host.gpu.runAll();
        }
        assertThat(host.frames()).containsExactly("main=30 dropped=1", "cull=9 main=30");
    }

    @Test
    void lateAttachLeavesAQueueThatMayBeForTransfersAlone() {
        attach(new Setup());
        FakeQueue uploads = host.gpu.newQueue(Setup.TRANSFER);
        host.submit(
                uploads,
                new HostCommandPool(host, Setup.TRANSFER, false, false)
                        .primary()
                        .begin()
                        .transfer("up", 9)
                        .end());
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("main=30");
        assertThat(host.capture.status()).contains("its family is not known");
    }

    @Test
    void lateAttachWithSeveralGraphicsFamiliesWaitsForAPoolThatItSees() {
        attach(new Setup().families(new QueueFamily(0, true, true, 64), new QueueFamily(1, true, true, 64)));
        HostCommands old = recorded("old", 30);
        host.submit(queue, old);
        assertThat(host.frames()).isEmpty();
        assertThat(old.buffer.agentCommands()).isZero();
        assertThat(host.capture.status()).contains("its family is not known");

        host.submit(queue, old, host.pool(0).primary().begin().render("new", 9).end());
        host.gpu.runAll();
        host.submit(queue, old.begin().render("old", 30).end());
        assertThat(host.frames()).containsExactly("new=9 dropped=1", "old=30");
        assertThat(host.capture.status()).doesNotContain("not known");
    }

    @Test
    void lateAttachSaysThatEarlierRecordingsAreUntimed() {
        attach(new Setup());
        HostCommands earlier = pool.primary();
        earlier.buffer.begin(false, false);
        host.submit(queue, earlier.end(), recorded("main", 30));
        assertThat(host.frames()).containsExactly("main=30");
        assertThat(host.capture.status()).contains("recorded before the agent was attached");
    }

    @Test
    void lateAttachSkipsTheFrameThatItJoinedHalfway() {
        attach(new Setup().unseenSwapchains());
        for (int i = 0; i < 2; i++) {
            host.submit(queue, recorded("shadow", 9));
            host.submit(queue, recorded("main", 30));
            host.present(77);
        }
        assertThat(host.frames()).containsExactly("SKIPPED", "shadow=9 main=30");
    }

    @Test
    void lateAttachTakesSubmitsForFramesWhenNoPresentComes() {
        attach(new Setup().unseenSwapchains());
        for (int i = 0; i < 3; i++) {
            host.submit(queue, recorded("main", 30));
            host.gpu.elapseMs(3000);
        }
        assertThat(host.frames()).containsExactly("SKIPPED", "main=30");
    }

    private void attach(Setup setup) {
        host = new Host(setup);
        queue = host.gpu.newQueue(Setup.GRAPHICS);
        pool = new HostCommandPool(host, Setup.GRAPHICS, false, false);
    }
}
