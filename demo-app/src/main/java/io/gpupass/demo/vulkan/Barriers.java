package io.gpupass.demo.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryBarrier;

/** The pipeline barriers that the render passes do not cover. */
public final class Barriers {
    private Barriers() {}

    /** Nothing later starts, not even a timestamp, until all earlier writes are done and visible. */
    public static void afterWrites(VkCommandBuffer commands) {
        memory(
                commands,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                VK_ACCESS_MEMORY_WRITE_BIT,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    }

    static void transferToHost(VkCommandBuffer commands) {
        memory(
                commands,
                VK_PIPELINE_STAGE_TRANSFER_BIT,
                VK_ACCESS_TRANSFER_WRITE_BIT,
                VK_PIPELINE_STAGE_HOST_BIT,
                VK_ACCESS_HOST_READ_BIT);
    }

    /** Changes the layout of a colour image that only transfers write. */
    public static void transition(VkCommandBuffer commands, long image, int from, int to) {
        try (MemoryStack stack = stackPush()) {
            var barrier = VkImageMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .image(image)
                    .oldLayout(from)
                    .newLayout(to)
                    .srcAccessMask(from == VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL ? VK_ACCESS_TRANSFER_WRITE_BIT : 0)
                    .dstAccessMask(to == VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL ? VK_ACCESS_TRANSFER_WRITE_BIT : 0)
                    .srcQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
                    .dstQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
                    .subresourceRange(range -> range.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1));
            vkCmdPipelineBarrier(
                    commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, null, null, barrier);
        }
    }

    private static void memory(VkCommandBuffer commands, int fromStage, int fromAccess, int toStage, int toAccess) {
        try (MemoryStack stack = stackPush()) {
            var barrier = VkMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .srcAccessMask(fromAccess)
                    .dstAccessMask(toAccess);
            vkCmdPipelineBarrier(commands, fromStage, toStage, 0, barrier, null, null);
        }
    }
}
