package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.LongBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** One storage buffer at set 0, binding 0, with a pipeline layout for it and four bytes of push constants. */
public record Binding(long layout, LongBuffer set) {
    public static Binding create(Device device, Buffer buffer, int stages) {
        VkDevice vk = device.vk();
        try (MemoryStack stack = stackPush()) {
            VkDescriptorSetLayoutCreateInfo setInfo = VkDescriptorSetLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .pBindings(VkDescriptorSetLayoutBinding.calloc(1, stack)
                            .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                            .descriptorCount(1)
                            .stageFlags(stages));
            LongBuffer setLayout = stack.longs(device.own(
                    Vk.create(out -> vkCreateDescriptorSetLayout(vk, setInfo, null, out)),
                    it -> vkDestroyDescriptorSetLayout(vk, it, null)));
            VkDescriptorPoolCreateInfo poolInfo = VkDescriptorPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .maxSets(1)
                    .pPoolSizes(VkDescriptorPoolSize.calloc(1, stack)
                            .type(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                            .descriptorCount(1));
            long pool = device.own(
                    Vk.create(out -> vkCreateDescriptorPool(vk, poolInfo, null, out)),
                    it -> vkDestroyDescriptorPool(vk, it, null));
            LongBuffer set = device.arena().mallocLong(1);
            check(vkAllocateDescriptorSets(
                    vk,
                    VkDescriptorSetAllocateInfo.calloc(stack)
                            .sType$Default()
                            .descriptorPool(pool)
                            .pSetLayouts(setLayout),
                    set));
            vkUpdateDescriptorSets(
                    vk,
                    VkWriteDescriptorSet.calloc(1, stack)
                            .sType$Default()
                            .dstSet(set.get(0))
                            .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
                            .descriptorCount(1)
                            .pBufferInfo(VkDescriptorBufferInfo.calloc(1, stack)
                                    .buffer(buffer.handle())
                                    .range(VK_WHOLE_SIZE)),
                    null);
            VkPipelineLayoutCreateInfo info = VkPipelineLayoutCreateInfo.calloc(stack)
                    .sType$Default()
                    .setLayoutCount(1)
                    .pSetLayouts(setLayout)
                    .pPushConstantRanges(VkPushConstantRange.calloc(1, stack)
                            .stageFlags(stages)
                            .size(Integer.BYTES));
            return new Binding(
                    device.own(
                            Vk.create(out -> vkCreatePipelineLayout(vk, info, null, out)),
                            it -> vkDestroyPipelineLayout(vk, it, null)),
                    set);
        }
    }

    public void bind(VkCommandBuffer commands, int bindPoint) {
        vkCmdBindDescriptorSets(commands, bindPoint, layout, 0, set, null);
    }
}
