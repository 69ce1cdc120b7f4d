package io.gpupass.it.libraries;

import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.function.Consumer;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A device, and command buffers of one pass each that may be submitted any number of times at once. */
final class Workshop implements AutoCloseable {
    final Device device = Setup.vulkan13().open();
    private final Scene scene = Scene.create(device);
    private final Compute counter = Compute.counter(device);
    private final Pool pool = new Pool(device);

    /** Each of its passes shades {@link Scene#SIZE} squared fragments. */
    VkCommandBuffer render(String label, int passes) {
        return record(commands -> {
            for (int i = 0; i < passes; i++) {
                scene.draw(commands, label);
            }
        });
    }

    VkCommandBuffer unlabelled() {
        return record(commands -> scene.draw(commands));
    }

    VkCommandBuffer dispatch(String label, int groups) {
        return record(commands -> {
            device.barrier(commands);
            Label.around(commands, label, () -> counter.dispatch(commands, groups));
        });
    }

    VkCommandBuffer transfer(String label) {
        long buffer = Buffer.create(device, 1 << 16).handle();
        return record(commands -> {
            device.barrier(commands);
            Label.around(commands, label, () -> vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 1));
        });
    }

    void submit(VkCommandBuffer commands, int times) {
        for (int i = 0; i < times; i++) {
            device.queue().submit(commands);
        }
    }

    private VkCommandBuffer record(Consumer<VkCommandBuffer> body) {
        return pool.record(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, body);
    }

    @Override
    public void close() {
        device.close();
    }
}
