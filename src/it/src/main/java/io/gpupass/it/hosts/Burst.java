package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.stream.Stream;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Submits frames as fast as it can from its first moment: one empty pass each, recorded once, three in flight. */
public final class Burst {
    public static final int FRAMES = 6_000;

    private static final int IN_FLIGHT = 3;

    private Burst() {}

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open()) {
            RenderPass pass = new RenderPass(device, Target.create(device, 1));
            VkCommandBuffer commands = new Pool(device)
                    .record(
                            VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                            it -> Label.around(it, "main", () -> {
                                pass.begin(it);
                                vkCmdEndRenderPass(it);
                            }));
            List<Fence> fences =
                    Stream.generate(() -> new Fence(device)).limit(IN_FLIGHT).toList();
            long start = System.nanoTime();
            for (int frame = 0; frame < FRAMES; frame++) {
                Fence fence = fences.get(frame % IN_FLIGHT);
                fence.await();
                device.queue().submit(commands, fence.arm());
            }
            Facts.print("frames a second", FRAMES * 1_000_000_000L / (System.nanoTime() - start));
            Jmx.scenario("burst", FRAMES);
        }
    }
}
