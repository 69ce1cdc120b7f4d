package io.gpupass.it.rules;

import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import io.gpupass.it.rules.Things.Mesh;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Tags passes that are not timed in the usual way: one that is ended after each dispatch, and some for which their
 * frame has no room. Both frames are recorded before the first submit, so all their draws are sampled.
 */
public record Overfull(Device device, Scene scene, Compute kernel) {
    /** The agent must have room for this many passes, and no more. */
    static final int PASSES = 4;

    public static void main(String[] args) {
        try (Device device = Setup.vulkan13().open()) {
            Overfull host = new Overfull(device, Scene.create(device), Compute.counter(device));
            Pool pool = new Pool(device);
            // With statistics, a program that has secondaries gets its compute passes ended early.
            pool.secondary(null, 0, commands -> {});
            VkCommandBuffer first = pool.record(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, host::tooMany);
            VkCommandBuffer second = pool.record(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, host::afterADrop);
            device.queue().submit(first);
            device.queue().submit(second);
            device.waitIdle();
        }
        Jmx.scenario("end", 2);
    }

    private void tooMany(VkCommandBuffer commands) {
        Label.around(commands, "simulate", () -> {
            Tagged.bind(new Mesh("particles"));
            firstDispatch(commands);
            secondDispatch(commands);
        });
        for (int i = 0; i < PASSES; i++) {
            scene.draw(commands);
        }
        Tagged.bind(new Mesh("dropped"));
        firstDispatch(commands);
    }

    private void firstDispatch(VkCommandBuffer commands) {
        device.barrier(commands);
        kernel.dispatch(commands, 1);
    }

    private void secondDispatch(VkCommandBuffer commands) {
        device.barrier(commands);
        kernel.dispatch(commands, 1);
    }

    private void afterADrop(VkCommandBuffer commands) {
        device.barrier(commands);
        scene.draw(commands);
    }
}
