package io.gpupass.it.draws;

import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Target;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A program's own batch, which draws what it holds when it is given another material. */
final class Sprites {
    private final Graphics pipeline;
    private int material;
    private int queued;

    private Sprites(Graphics pipeline) {
        this.pipeline = pipeline;
    }

    static void run(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, World.SIZE));
        Sprites sprites = new Sprites(Graphics.create(device, pass));
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    pass.begin(commands);
                    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, sprites.pipeline.handle());
                    sprites.many(commands);
                    sprites.one(commands);
                    sprites.flush(commands);
                    vkCmdEndRenderPass(commands);
                }));
    }

    private void many(VkCommandBuffer commands) {
        for (int i = 0; i < 10; i++) {
            add(commands, 1);
        }
    }

    private void one(VkCommandBuffer commands) {
        add(commands, 2);
    }

    private void add(VkCommandBuffer commands, int newMaterial) {
        if (newMaterial != material) {
            flush(commands);
        }
        material = newMaterial;
        queued++;
    }

    private void flush(VkCommandBuffer commands) {
        if (queued > 0) {
            vkCmdDraw(commands, 3, queued, 0, 0);
        }
        queued = 0;
    }
}
