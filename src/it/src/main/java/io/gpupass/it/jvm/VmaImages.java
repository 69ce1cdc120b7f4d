package io.gpupass.it.jvm;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.HashSet;
import java.util.Set;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;

/** Clears a new VMA image in every frame. Every other one is named, and the rest may get a named one's handle. */
public final class VmaImages {
    public static final int FRAMES = 100;

    private VmaImages() {}

    public static void main(String[] args) {
        try (Device device = Setup.vulkan13().open();
                MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            long allocator = VmaChunks.allocator(device);
            VkImageCreateInfo info = VkImageCreateInfo.calloc(stack)
                    .sType$Default()
                    .imageType(VK_IMAGE_TYPE_2D)
                    .format(VK_FORMAT_R8G8B8A8_UNORM)
                    .extent(it -> it.set(16, 16, 1))
                    .mipLevels(1)
                    .arrayLayers(1)
                    .samples(VK_SAMPLE_COUNT_1_BIT)
                    .usage(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
            VmaAllocationCreateInfo memory =
                    VmaAllocationCreateInfo.calloc(stack).usage(VMA_MEMORY_USAGE_AUTO);
            VkImageViewCreateInfo viewInfo = VkImageViewCreateInfo.calloc(stack)
                    .sType$Default()
                    .viewType(VK_IMAGE_VIEW_TYPE_2D)
                    .format(info.format())
                    .subresourceRange(it -> it.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1));
            Frames frames = new Frames(device, 1);
            Set<Long> named = new HashSet<>();
            int reused = 0;
            for (int frame = 0; frame < FRAMES; frame++) {
                long image = Vk.create(handle -> vmaCreateImage(allocator, info, memory, handle, out, null));
                if (frame % 2 == 0) {
                    device.name(VK_OBJECT_TYPE_IMAGE, image, "atlas");
                    named.add(image);
                } else if (named.contains(image)) {
                    reused++;
                }
                long view = Vk.create(handle -> vkCreateImageView(device.vk(), viewInfo.image(image), null, handle));
                frames.run(1, commands -> clear(commands, viewInfo, view));
                vkDestroyImageView(device.vk(), view, null);
                vmaDestroyImage(allocator, image, out.get(0));
            }
            Facts.print("reused", reused);
            Jmx.scenario("end", FRAMES);
        }
    }

    private static void clear(VkCommandBuffer commands, VkImageViewCreateInfo viewInfo, long view) {
        try (MemoryStack stack = stackPush()) {
            VkImageMemoryBarrier.Buffer toGeneral = VkImageMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .dstAccessMask(VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT)
                    .newLayout(VK_IMAGE_LAYOUT_GENERAL)
                    .image(viewInfo.image())
                    .subresourceRange(viewInfo.subresourceRange());
            int stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
            vkCmdPipelineBarrier(commands, stage, stage, 0, null, null, toGeneral);
            VkRenderingAttachmentInfo.Buffer colour = VkRenderingAttachmentInfo.calloc(1, stack)
                    .sType$Default()
                    .imageView(view)
                    .imageLayout(VK_IMAGE_LAYOUT_GENERAL)
                    .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR);
            VkRenderingInfo pass =
                    VkRenderingInfo.calloc(stack).sType$Default().layerCount(1).pColorAttachments(colour);
            pass.renderArea().extent().set(16, 16);
            vkCmdBeginRendering(commands, pass);
            vkCmdEndRendering(commands);
        }
    }
}
