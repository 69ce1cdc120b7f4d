package io.gpupass.it.frames;

import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Records command buffers of labelled passes, which may be submitted any number of times at once. */
final class Work {
    private static final int SIMULTANEOUS = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;

    private final Device device;
    private final Scene scene;
    private final Pool pool;

    Work(Device device) {
        this.device = device;
        scene = Scene.create(device);
        pool = new Pool(device);
    }

    VkCommandBuffer render(String... labels) {
        return pool.record(SIMULTANEOUS, it -> List.of(labels).forEach(label -> scene.draw(it, label)));
    }

    VkCommandBuffer renderMany(String label, int passes) {
        return pool.record(SIMULTANEOUS, it -> {
            for (int i = 0; i < passes; i++) {
                scene.draw(it, label);
            }
        });
    }

    VkCommandBuffer transfer(String label) {
        long buffer = Buffer.create(device, 1 << 16).handle();
        return pool.record(SIMULTANEOUS, it -> {
            device.barrier(it);
            Label.around(it, label, () -> vkCmdFillBuffer(it, buffer, 0, VK_WHOLE_SIZE, 1));
        });
    }
}
