package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.LongBuffer;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** What shaders are given: one descriptor set, with one descriptor in each binding, and a vec4 of push constants. */
public record Layout(long handle, long setLayout, int stages, List<Integer> types) {
    /** What goes into a binding. */
    public sealed interface Resource {}

    /** A whole buffer. */
    public record Data(long buffer) implements Resource {}

    /** An image that an earlier pass left ready for sampling. */
    public record Texture(Image image, long sampler) implements Resource {}

    public static Layout create(Scope scope, int stages, List<Integer> types) {
        try (MemoryStack stack = stackPush()) {
            var bindings = VkDescriptorSetLayoutBinding.calloc(types.size(), stack);
            for (int i = 0; i < types.size(); i++) {
                bindings.get(i)
                        .binding(i)
                        .descriptorType(types.get(i))
                        .descriptorCount(1)
                        .stageFlags(stages);
            }
            var setInfo = VkDescriptorSetLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pBindings(bindings);
            long setLayout = scope.create(
                    "a descriptor set layout",
                    (device, out) -> vkCreateDescriptorSetLayout(device, setInfo, null, out),
                    VK10::vkDestroyDescriptorSetLayout);
            var info = VkPipelineLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pSetLayouts(stack.longs(setLayout))
                    .pPushConstantRanges(VkPushConstantRange.calloc(1, stack)
                            .stageFlags(stages)
                            .size(4 * Float.BYTES));
            long handle = scope.create(
                    "a pipeline layout",
                    (device, out) -> vkCreatePipelineLayout(device, info, null, out),
                    VK10::vkDestroyPipelineLayout);
            return new Layout(handle, setLayout, stages, types);
        }
    }

    /** A descriptor set with {@code resources} in its first bindings. */
    public long set(Scope scope, List<? extends Resource> resources) {
        try (MemoryStack stack = stackPush()) {
            long set = allocate(scope, stack);
            var writes = VkWriteDescriptorSet.calloc(resources.size(), stack);
            for (int i = 0; i < resources.size(); i++) {
                var write = writes.get(i)
                        .sType$Default()
                        .dstSet(set)
                        .dstBinding(i)
                        .descriptorCount(1)
                        .descriptorType(types.get(i));
                if (resources.get(i) instanceof Data data) {
                    write.pBufferInfo(VkDescriptorBufferInfo.calloc(1, stack)
                            .buffer(data.buffer())
                            .range(VK_WHOLE_SIZE));
                } else if (resources.get(i) instanceof Texture texture) {
                    write.pImageInfo(VkDescriptorImageInfo.calloc(1, stack)
                            .imageView(texture.image().view())
                            .sampler(texture.sampler())
                            .imageLayout(VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL));
                }
            }
            vkUpdateDescriptorSets(scope.gpu().device(), writes, null);
            return set;
        }
    }

    public void bind(VkCommandBuffer commands, long pipeline, long set) {
        int bindPoint = stages == VK_SHADER_STAGE_COMPUTE_BIT
                ? VK_PIPELINE_BIND_POINT_COMPUTE
                : VK_PIPELINE_BIND_POINT_GRAPHICS;
        vkCmdBindPipeline(commands, bindPoint, pipeline);
        try (MemoryStack stack = stackPush()) {
            vkCmdBindDescriptorSets(commands, bindPoint, handle, 0, stack.longs(set), null);
        }
    }

    public void push(VkCommandBuffer commands, float x, float y, float z, float w) {
        try (MemoryStack stack = stackPush()) {
            vkCmdPushConstants(commands, handle, stages, 0, stack.floats(x, y, z, w));
        }
    }

    private long allocate(Scope scope, MemoryStack stack) {
        var sizes = VkDescriptorPoolSize.calloc(types.size(), stack);
        for (int i = 0; i < types.size(); i++) {
            sizes.get(i).set(types.get(i), 1);
        }
        var poolInfo = VkDescriptorPoolCreateInfo.calloc(stack)
                .sType$Default()
                .maxSets(1)
                .pPoolSizes(sizes);
        long pool = scope.create(
                "a descriptor pool",
                (device, out) -> vkCreateDescriptorPool(device, poolInfo, null, out),
                VK10::vkDestroyDescriptorPool);
        var info = VkDescriptorSetAllocateInfo.calloc(stack)
                .sType$Default()
                .descriptorPool(pool)
                .pSetLayouts(stack.longs(setLayout));
        LongBuffer set = stack.mallocLong(1);
        check(vkAllocateDescriptorSets(scope.gpu().device(), info, set), "allocate a descriptor set");
        return set.get(0);
    }
}
