package io.gpupass.bench.workload;

import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Shader;
import java.nio.IntBuffer;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkMemoryBarrier;

/** One dispatch that fills a buffer. */
final class ComputePass implements Pass {
    private static final int STAGE = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;

    private final IntBuffer steps;
    private final VkMemoryBarrier.Buffer afterLastPass;
    private final Compute spin;
    private final int allGroups;
    private int groups = 1;

    ComputePass(Device device, int sizePx) {
        steps = device.arena().callocInt(1);
        allGroups = Math.max(1, sizePx * sizePx / Compute.GROUP_SIZE);
        afterLastPass = VkMemoryBarrier.calloc(1, device.arena())
                .sType$Default()
                .srcAccessMask(VK_ACCESS_SHADER_WRITE_BIT)
                .dstAccessMask(VK_ACCESS_SHADER_WRITE_BIT);
        Buffer results = Buffer.local(device, allGroups * Compute.GROUP_SIZE * Float.BYTES);
        spin = Compute.create(
                device, results, Shader.load(VK_SHADER_STAGE_COMPUTE_BIT, Pass.class, "spin.comp.spv"), 0);
    }

    @Override
    public void bind(VkCommandBuffer commands) {
        spin.bind(commands);
        vkCmdPushConstants(commands, spin.binding().layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, steps);
    }

    @Override
    public void separate(VkCommandBuffer commands) {
        vkCmdPipelineBarrier(commands, STAGE, STAGE, 0, afterLastPass, null, null);
    }

    @Override
    public void record(VkCommandBuffer commands) {
        vkCmdDispatch(commands, groups, 1, 1);
    }

    @Override
    public void setSteps(int count) {
        steps.put(0, count);
        groups = count == 0 ? 1 : allGroups;
    }
}
