package io.gpupass.it.names;

import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_RENDER_PASS;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;

import com.sun.management.ThreadMXBean;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Names passes in each way that needs no stack, and prints the fewest bytes that its thread allocated in any block of frames. */
public final class Garbage {
    public static final int BLOCKS = 6;
    public static final int BLOCK_FRAMES = 100;

    private Garbage() {}

    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Device device = Setup.vulkan13().open();
                Canvas canvas = Canvas.create(device, 32)) {
            Consumer<VkCommandBuffer> frame = frame(device, canvas);
            Label onQueue = new Label(device, "queue");
            Consumer<VkCommandBuffer> unlabelled = unlabelled(device);
            Frames frames = new Frames(device, 2);
            long fewestBytes = Long.MAX_VALUE;
            for (int block = 0; block < BLOCKS; block++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < BLOCK_FRAMES / 2; i++) {
                    frames.run(1, frame);
                    EXTDebugUtils.vkQueueBeginDebugUtilsLabelEXT(device.queue().vk(), onQueue.info());
                    frames.run(1, unlabelled);
                    EXTDebugUtils.vkQueueEndDebugUtilsLabelEXT(device.queue().vk());
                }
                fewestBytes = Math.min(fewestBytes, threads.getCurrentThreadAllocatedBytes() - before);
            }
            Facts.print("bytes", fewestBytes);
        }
        Jmx.scenario("end", BLOCKS * BLOCK_FRAMES);
    }

    private static Consumer<VkCommandBuffer> unlabelled(Device device) {
        Scene scene = Scene.create(device);
        Compute kernel = Compute.counter(device);
        return commands -> {
            scene.draw(commands);
            vkCmdFillBuffer(commands, kernel.buffer().handle(), 0, Integer.BYTES, 0);
            device.barrier(commands);
            kernel.dispatch(commands, 1);
        };
    }

    private static Consumer<VkCommandBuffer> frame(Device device, Canvas canvas) {
        Scene inner = Scene.create(device);
        Scene shared = Scene.create(device);
        Scene named = Scene.create(device);
        device.name(VK_OBJECT_TYPE_RENDER_PASS, named.pass().handle(), "named");
        Label outer = new Label(device, "frame");
        Label[] parts = {new Label(device, "opaque"), new Label(device, "ui")};
        return commands -> {
            named.draw(commands);
            inner.pass().begin(commands);
            parts[1].begin(commands);
            inner.pipeline().draw(commands);
            Label.end(commands);
            vkCmdEndRenderPass(commands);
            outer.begin(commands);
            canvas.clear(commands);
            shared.pass().begin(commands);
            for (Label part : parts) {
                part.begin(commands);
                shared.pipeline().draw(commands);
                Label.end(commands);
            }
            vkCmdEndRenderPass(commands);
            Label.end(commands);
        };
    }
}
