package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.frames.FrameCause;
import io.gpupass.naming.Names;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.fake.HostCommandPool;
import io.gpupass.vulkan.fake.HostCommands;
import io.gpupass.vulkan.fake.Setup;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

/** Reaching a limit is a message and a count, and timing recovers when there is room again. */
class CapsTest extends Scenario {
    @Test
    void aDestroyedPoolsBuffersAreLetGo() {
        start("");
        HostBuffers buffers = host.capture.buffers;
        buffers.poolCreated(-1, Setup.GRAPHICS, false);
        buffers.allocated(-1, -2, false);
        WeakReference<TrackedBuffer> buffer = new WeakReference<>(buffers.get(-2));
        assertThat(buffer.get()).isNotNull();

        buffers.poolDestroyed(-1);
        System.gc();

        assertThat(buffer.get()).isNull();
    }

    @Test
    void passesInAFrame() {
        start("");
        HostCommands commands = pool.primary().begin();
        for (int i = 0; i < 300; i++) {
            commands.render("main", 10);
        }
        host.submit(queue, commands.end());
        host.settle();
        assertThat(host.published().get(0).passes()).isEqualTo(256);
        assertThat(host.published().get(0).droppedPasses()).isEqualTo(44);
        assertWarned(FrameCause.FRAME_FULL);
    }

    @Test
    void passesInAFrameOfManySubmits() {
        start("queries=4");
        long swapchain = host.swapchain();
        for (int i = 0; i < 5; i++) {
            host.submit(queue, recorded("p" + i, 10));
        }
        host.present(swapchain);
        assertThat(host.frames()).containsExactly("p0=10 p1=10 dropped=3");
        assertWarned(FrameCause.FRAME_FULL);
    }

    @Test
    void slots() {
        // Submits share a slot until it is full, which takes one pass here.
        start("slots=2,queries=2");
        for (int i = 0; i < 3; i++) {
            host.submit(queue, recorded("main", 10));
        }
        host.gpu.runAll();
        host.submit(queue, recorded("main", 10));
        assertThat(host.frames()).containsExactly("main=10", "main=10", "DROPPED", "main=10");
        assertWarned(FrameCause.SUBMITS_BUSY);
    }

    @Test
    void queryPools() {
        start("queries=8");
        HostCommandPool hoard = host.pool(Setup.GRAPHICS);
        for (int i = 0; i < 4 * DeviceContext.MAX_QUERY_POOLS; i++) {
            hoard.primary().begin().render("idle", 1).end();
        }
        assertThat(host.gpu.pools).hasSize(DeviceContext.MAX_QUERY_POOLS);
        host.submit(queue, hoard.buffers.iterator().next(), recorded("main", 30));
        host.settle();
        hoard.reset();
        host.submit(queue, recorded("main", 30));
        assertThat(host.frames()).containsExactly("idle=1 dropped=1", "main=30");
        assertWarned(VulkanCause.POOLS_FULL);
    }

    @Test
    void commandBuffers() {
        start("");
        HostCommands tracked = recorded("tracked", 10);
        HostCommandPool hoard = host.pool(Setup.GRAPHICS);
        for (int i = 1; i < DeviceContext.MAX_COMMAND_BUFFERS; i++) {
            hoard.primary();
        }
        host.submit(queue, tracked, recorded("surplus", 10));
        host.settle();
        hoard.destroy();
        host.submit(queue, recorded("later", 10));
        assertThat(host.frames()).containsExactly("tracked=10 dropped=1", "later=10");
        assertWarned(VulkanCause.BUFFERS_FULL);
    }

    @Test
    void readbacks() {
        start("queries=32768");
        long swapchain = host.swapchain();
        HostCommands commands =
                pool.primary().beginSimultaneous().render("main", 10).end();
        for (int i = 0; i < 200; i++) {
            host.submit(queue, commands);
        }
        host.present(swapchain);
        host.gpu.runAll();
        host.submit(queue, commands);
        host.present(swapchain);

        assertThat(host.frames()).last().isEqualTo("main=10");
        int readbacks = host.gpu.readbacks.size();
        assertThat(readbacks * 3L * 32768 * Long.BYTES).isLessThanOrEqualTo(128L << 20);
        assertThat(host.published().get(0).passes()).isEqualTo(readbacks);
        assertThat(host.published().get(0).droppedPasses()).isEqualTo(200 - readbacks);
        assertWarned(VulkanCause.READBACKS_FULL);
    }

    @Test
    void labels() {
        start("");
        HostCommands commands = pool.primary();
        for (int i = 0; i <= Names.MAX_NAMES; i++) {
            // A number that changes with each frame would be folded, so its digits become the letters a to j.
            StringBuilder label = new StringBuilder("p");
            Integer.toString(i).chars().forEach(digit -> label.append((char) (digit - '0' + 'a')));
            host.submit(queue, commands.begin().render(label.toString(), 10).end());
            host.gpu.runAll();
        }
        host.submit(queue, commands.begin().render("pa", 10).end());
        assertThat(host.frames()).endsWith("peajf=10", "<other>=10", "pa=10");
        assertWarned(VulkanCause.NAMES_FULL);
    }

    @Test
    void poolsAndBuffersThatComeAndGoLeakNothing() {
        start("");
        int objects = 0;
        for (int i = 0; i < 1000; i++) {
            HostCommandPool brief = host.pool(Setup.GRAPHICS);
            HostCommands commands =
                    pool.primary().beginOneTime().render("freed", 10).end();
            host.submit(
                    queue,
                    commands,
                    brief.primary().begin().render("destroyed", 10).end());
            host.gpu.runAll();
            pool.free(commands);
            brief.destroy();
            objects = i == 50 ? host.gpu.objects() : objects;
        }
        assertThat(host.gpu.objects()).isEqualTo(objects);
        assertThat(host.frames()).hasSize(1000).containsOnly("freed=10 destroyed=10");
    }
}
