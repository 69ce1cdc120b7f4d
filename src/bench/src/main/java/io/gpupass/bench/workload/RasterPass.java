package io.gpupass.bench.workload;

import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Shader;
import io.gpupass.it.kit.Target;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A render pass with one triangle that covers its target. */
final class RasterPass implements Pass {
    private final IntBuffer steps;
    private final RenderPass pass;
    private final Graphics spin;
    private @Nullable Sprites sprites;
    private int vertices;

    RasterPass(Device device, int sizePx) {
        steps = device.arena().callocInt(1);
        pass = RenderPass.overwriting(device, Target.create(device, sizePx));
        spin = Graphics.create(
                device,
                pass,
                0,
                Shader.load(VK_SHADER_STAGE_VERTEX_BIT, Pass.class, "cover.vert.spv"),
                Shader.load(VK_SHADER_STAGE_FRAGMENT_BIT, Pass.class, "spin.frag.spv"));
    }

    @Override
    public void bind(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, spin.handle());
        vkCmdPushConstants(commands, spin.layout(), VK_SHADER_STAGE_FRAGMENT_BIT, 0, steps);
    }

    @Override
    public void separate(VkCommandBuffer commands) {
        // The render pass's own dependency orders it.
    }

    @Override
    public void record(VkCommandBuffer commands) {
        pass.begin(commands);
        vkCmdDraw(commands, vertices, 1, 0, 0);
        if (sprites != null) {
            sprites.draw(() -> vkCmdDraw(commands, 1, 1, 0, 0));
        }
        vkCmdEndRenderPass(commands);
    }

    void addSprites() {
        sprites = new Sprites();
    }

    @Override
    public void setSteps(int count) {
        steps.put(0, count);
        vertices = count == 0 ? 0 : 3;
    }
}
