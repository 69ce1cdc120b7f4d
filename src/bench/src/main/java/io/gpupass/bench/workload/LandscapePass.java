package io.gpupass.bench.workload;

import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Shader;
import io.gpupass.it.kit.Target;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Draws a {@link Landscape}. */
final class LandscapePass implements Pass {
    private static final int SIDE_BITS = 11;

    /** {@code place} orders the draws of the pass. */
    private record Patch(int system, int instance, double place) {}

    private final IntBuffer steps;
    private final IntBuffer ballastSteps;
    private final RenderPass pass;
    private final Graphics pipeline;
    private final int ballastPx;
    private final Patch[] patches;

    LandscapePass(Device device, Landscape landscape) {
        steps = device.arena().ints(0);
        ballastSteps = device.arena().ints(Landscape.BALLAST_STEPS);
        ballastPx = landscape.ballastPx();
        pass = RenderPass.overwriting(device, Target.create(device, Landscape.SIZE_PX));
        pipeline = Graphics.create(
                device,
                pass,
                0,
                Shader.load(VK_SHADER_STAGE_VERTEX_BIT, Pass.class, "patch.vert.spv"),
                Shader.load(VK_SHADER_STAGE_FRAGMENT_BIT, Pass.class, "spin.frag.spv"));
        List<Patch> all = new ArrayList<>();
        for (int system = 0; system < Landscape.SYSTEMS.size(); system++) {
            int draws = landscape.draws().get(system);
            for (int i = 0; i < draws; i++) {
                double place = landscape.interleaved() ? (i + 0.5) / draws : system;
                all.add(new Patch(system, i << SIDE_BITS | landscape.sidesPx().get(system), place));
            }
        }
        all.sort(Comparator.comparingDouble(Patch::place));
        patches = all.toArray(Patch[]::new);
    }

    @Override
    public void bind(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle());
    }

    @Override
    public void separate(VkCommandBuffer commands) {
        if (ballastPx > 0) {
            vkCmdPushConstants(commands, pipeline.layout(), VK_SHADER_STAGE_FRAGMENT_BIT, 0, ballastSteps);
            pass.begin(commands);
            triangle(commands, ballastPx);
            vkCmdEndRenderPass(commands);
            // Without this, the begin of the measured pass would be stamped while the ballast still runs.
            vkCmdPipelineBarrier(
                    commands,
                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                    0,
                    null,
                    null,
                    null);
        }
        vkCmdPushConstants(commands, pipeline.layout(), VK_SHADER_STAGE_FRAGMENT_BIT, 0, steps);
    }

    @Override
    public void record(VkCommandBuffer commands) {
        pass.begin(commands);
        for (Patch patch : patches) {
            switch (patch.system()) {
                case 0 -> Terrain.draw(commands, patch);
                case 1 -> Water.draw(commands, patch);
                case 2 -> Foliage.draw(commands, patch);
                default -> Sky.draw(commands, patch);
            }
        }
        vkCmdEndRenderPass(commands);
    }

    @Override
    public void setSteps(int count) {
        steps.put(0, count);
    }

    private static void triangle(VkCommandBuffer commands, int instance) {
        vkCmdDraw(commands, 3, 1, 0, instance);
    }

    private static final class Terrain {
        static void draw(VkCommandBuffer commands, Patch patch) {
            triangle(commands, patch.instance());
        }
    }

    private static final class Water {
        static void draw(VkCommandBuffer commands, Patch patch) {
            triangle(commands, patch.instance());
        }
    }

    private static final class Foliage {
        static void draw(VkCommandBuffer commands, Patch patch) {
            triangle(commands, patch.instance());
        }
    }

    private static final class Sky {
        static void draw(VkCommandBuffer commands, Patch patch) {
            triangle(commands, patch.instance());
        }
    }
}
