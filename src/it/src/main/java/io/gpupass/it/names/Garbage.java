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
import org.lwjgl.vulkan.VkCommandBuffer;

/** Names passes in every way, and prints the fewest bytes that its thread allocated in any block of frames. */
public final class Garbage {
    public static final int BLOCKS = 6;
    public static final int BLOCK_FRAMES = 100;

    private Garbage() {}

    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Device device = Setup.vulkan13().open();
                Canvas large = Canvas.create(device, 32);
                Canvas small = Canvas.create(device, 16)) {
            Consumer<VkCommandBuffer> frame = frame(device, new Canvas[] {large, small, small});
            Frames frames = new Frames(device, 2);
            long fewestBytes = Long.MAX_VALUE;
            for (int block = 0; block < BLOCKS; block++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                frames.run(BLOCK_FRAMES, frame);
                fewestBytes = Math.min(fewestBytes, threads.getCurrentThreadAllocatedBytes() - before);
            }
            Facts.print("bytes", fewestBytes);
        }
        Jmx.scenario("end", BLOCKS * BLOCK_FRAMES);
    }

    private static Consumer<VkCommandBuffer> frame(Device device, Canvas[] graph) {
        Scene shared = Scene.create(device);
        Scene named = Scene.create(device);
        device.name(VK_OBJECT_TYPE_RENDER_PASS, named.pass().handle(), "named");
        Label outer = new Label(device, "frame");
        Label[] parts = {new Label(device, "opaque"), new Label(device, "ui")};
        Compute kernel = Compute.counter(device);
        return commands -> {
            shared.draw(commands);
            shared.draw(commands);
            named.draw(commands);
            for (Canvas canvas : graph) {
                canvas.clear(commands);
            }
            vkCmdFillBuffer(commands, kernel.buffer().handle(), 0, Integer.BYTES, 0);
            device.barrier(commands);
            kernel.dispatch(commands, 1);
            outer.begin(commands);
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
