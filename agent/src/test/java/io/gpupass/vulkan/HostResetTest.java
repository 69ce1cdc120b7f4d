package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Rule;
import io.gpupass.vulkan.fake.Setup;
import org.junit.jupiter.api.Test;

class HostResetTest extends Scenario {
    @Test
    void aBufferForOneSubmitHoldsOnlyItsTimestamps() {
        start(new Setup().hostReset(true));
        HostCommands commands = pool.primary();
        for (int ticks = 30; ticks < 33; ticks++) {
            host.submit(queue, commands.beginOneTime().render("main", ticks).end());
            assertThat(commands.buffer.agentCommands()).isEqualTo(2);
            host.gpu.runAll();
        }
        assertThat(host.frames()).containsExactly("main=30", "main=31", "main=32");
        assertWarned();
    }

    @Test
    void aBufferThatMayRunAgainCarriesItsReset() {
        start(new Setup().hostReset(true));
        HostCommands commands = recorded("main", 30);
        host.submit(queue, commands);
        host.gpu.runAll();
        host.submit(queue, commands);
        assertThat(commands.buffer.agentCommands()).isEqualTo(3);
        assertThat(host.frames()).containsExactly("main=30", "main=30");
        assertWarned();
    }

    @Test
    void aForbiddenSecondSubmitIsDroppedRatherThanReadStale() {
        start(new Setup().hostReset(true));
        HostCommands commands = pool.primary().beginOneTime().render("main", 30).end();
        host.submit(queue, commands);
        host.gpu.runAll();
        host.submit(queue, commands);
        assertThat(host.frames()).containsExactly("main=30", "DROPPED");
        assertWarned(VulkanCause.ONE_TIME_AGAIN);
        // The host's own offence.
        assertThat(host.gpu.broken.remove(Rule.RESET_BEFORE_WRITE)).isTrue();
    }
}
