package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Scope.check;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.*;

/** One dispatch that fills a buffer. */
final class ComputePass implements Pass {
    private static final int GROUP_SIZE = 64;
    private static final int STAGE = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;

    private final IntBuffer steps = MemoryUtil.memCallocInt(1);
    private final LongBuffer set = MemoryUtil.memAllocLong(1);
    private final VkMemoryBarrier.Buffer afterLastPass;
    private final long layout;
    private final long pipeline;
    private final int allGroups;
    private int groups = 1;

    ComputePass(VkDevice vk, Scope scope, int sizePx) {
        scope.onClose(() -> MemoryUtil.memFree(steps));
        scope.onClose(() -> MemoryUtil.memFree(set));
        allGroups = Math.max(1, sizePx * sizePx / GROUP_SIZE);
        afterLastPass = scope.keep(VkMemoryBarrier.calloc(1))
                .sType$Default()
                .srcAccessMask(VK_ACCESS_SHADER_WRITE_BIT)
                .dstAccessMask(VK_ACCESS_SHADER_WRITE_BIT);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            Shaders shaders = new Shaders(vk, scope, stack);
            layout = shaders.layout(VK_SHADER_STAGE_COMPUTE_BIT, describeBuffer(vk, scope, stack));
            var info =
                    VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
            shaders.load(info.stage(), VK_SHADER_STAGE_COMPUTE_BIT, "spin.comp");
            pipeline = scope.create(
                    out -> vkCreateComputePipelines(vk, VK_NULL_HANDLE, info, null, out),
                    it -> vkDestroyPipeline(vk, it, null));
        }
    }

    @Override
    public void bind(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, set, null);
        vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, steps);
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

    /** Fills {@link #set} and returns its layout. */
    private LongBuffer describeBuffer(VkDevice vk, Scope scope, MemoryStack stack) {
        var layoutInfo = VkDescriptorSetLayoutCreateInfo.calloc(stack)
                .sType$Default()
                .pBindings(VkDescriptorSetLayoutBinding.calloc(1, stack)
                        .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                        .descriptorCount(1)
                        .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT));
        LongBuffer layouts = stack.longs(scope.create(
                out -> vkCreateDescriptorSetLayout(vk, layoutInfo, null, out),
                it -> vkDestroyDescriptorSetLayout(vk, it, null)));
        var poolInfo = VkDescriptorPoolCreateInfo.calloc(stack)
                .sType$Default()
                .maxSets(1)
                .pPoolSizes(VkDescriptorPoolSize.calloc(1, stack)
                        .type(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                        .descriptorCount(1));
        long pool = scope.create(
                out -> vkCreateDescriptorPool(vk, poolInfo, null, out), it -> vkDestroyDescriptorPool(vk, it, null));
        check(vkAllocateDescriptorSets(
                vk,
                VkDescriptorSetAllocateInfo.calloc(stack)
                        .sType$Default()
                        .descriptorPool(pool)
                        .pSetLayouts(layouts),
                set));
        long buffer = new Memory(vk, scope).storageBuffer((long) allGroups * GROUP_SIZE * Float.BYTES);
        var write = VkWriteDescriptorSet.calloc(1, stack)
                .sType$Default()
                .dstSet(set.get(0))
                .descriptorCount(1)
                .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                .pBufferInfo(
                        VkDescriptorBufferInfo.calloc(1, stack).buffer(buffer).range(VK_WHOLE_SIZE));
        vkUpdateDescriptorSets(vk, write, null);
        return layouts;
    }
}
