package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Published;
import io.gpupass.vulkan.fake.Setup;
import org.junit.jupiter.api.Test;

class MoltenVkTest extends Scenario {
    private static Setup mac() {
        return new Setup().hostReset(true).driver(Driver.MOLTEN_VK);
    }

    /** The simulated device refuses a pool that the driver would emulate. */
    @Test
    void aFrameLargerThanTheLargestPoolIsTimedWhole() {
        start(mac().options("queries=10000"));
        HostCommands commands = pool.primary().beginOneTime();
        for (int i = 0; i < 2500; i++) {
            commands.render("main", 3);
        }
        host.submit(queue, commands.end());
        host.settle();
        assertThat(host.published()).singleElement().returns(2500L, Published::passes);
        assertWarned();
    }

    @Test
    void aPeriodThatChangesIsFollowed() {
        start(mac());
        host.gpu.changePeriod(2.5);
        host.gpu.elapseMs(200);
        host.capture.tick();
        host.submit(queue, recorded("main", 400_000));
        host.settle();
        assertThat(Reports.windowOf(host).entries().get(0).totalMs()).isEqualTo(1);
    }

    @Test
    void dispatchesThatShareAnEncoderAreOnePassUnderNeitherName() {
        start(mac());
        HostCommands commands =
                pool.primary().begin().compute("cull", 10).compute("sort", 20).compute("sum", 5);
        host.submit(
                queue,
                commands.render("main", 30)
                        .compute("blur", 7)
                        .transfer("read", 4)
                        .end());
        assertThat(host.frames()).containsExactly("<consecutive dispatches>=35 main=30 blur=7 read=4");
        // The audit knows the three dispatches as passes of their own.
        host.published().clear();
    }

    @Test
    void nothingInsideARenderPassIsTimedByItself() {
        start(mac().options("draws=on"));
        HostCommands commands = pool.primary().begin().label("main").beginPass();
        commands.label("opaque").draw(10).endLabel().label("glass").draw(20).endLabel();
        host.submit(queue, commands.endPass().endLabel().end());
        assertThat(host.frames()).containsExactly("main=30");
        assertWarned(VulkanCause.PARTS_FORBIDDEN, VulkanCause.NO_DRAWS);
    }
}
