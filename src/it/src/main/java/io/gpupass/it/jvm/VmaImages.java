package io.gpupass.it.jvm;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.HashSet;
import java.util.Set;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.VkClearColorValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageSubresourceRange;

/** Clears a new VMA image in every frame. Every other one is named, and the rest may get a named one's handle. */
public final class VmaImages {
    public static final int FRAMES = 100;

    private VmaImages() {}

    public static void main(String[] args) {
        try (Device device = Setup.vulkan10().open();
                MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            check(vmaCreateAllocator(
                    VmaAllocatorCreateInfo.calloc(stack)
                            .instance(device.instance().vk())
                            .physicalDevice(device.instance().physical())
                            .device(device.vk())
                            .pVulkanFunctions(VmaVulkanFunctions.calloc(stack)
                                    .set(device.instance().vk(), device.vk())),
                    out));
            long allocator = device.own(out.get(0), it -> vmaDestroyAllocator(it));
            VkImageCreateInfo info = VkImageCreateInfo.calloc(stack)
                    .sType$Default()
                    .imageType(VK_IMAGE_TYPE_2D)
                    .format(VK_FORMAT_R8G8B8A8_UNORM)
                    .extent(it -> it.set(16, 16, 1))
                    .mipLevels(1)
                    .arrayLayers(1)
                    .samples(VK_SAMPLE_COUNT_1_BIT)
                    .usage(VK_IMAGE_USAGE_TRANSFER_DST_BIT);
            VmaAllocationCreateInfo memory =
                    VmaAllocationCreateInfo.calloc(stack).usage(VMA_MEMORY_USAGE_AUTO);
            Compute compute = Compute.counter(device);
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
                frames.run(1, commands -> {
                    clear(commands, image);
                    device.barrier(commands);
                    Label.around(commands, "count", () -> compute.dispatch(commands, 1));
                });
                vmaDestroyImage(allocator, image, out.get(0));
            }
            Facts.print("reused", reused);
            Jmx.scenario("end", FRAMES);
        }
    }

    private static void clear(VkCommandBuffer commands, long image) {
        try (MemoryStack stack = stackPush()) {
            VkImageSubresourceRange all =
                    VkImageSubresourceRange.calloc(stack).set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1);
            VkImageMemoryBarrier.Buffer toGeneral = VkImageMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .dstAccessMask(VK_ACCESS_TRANSFER_WRITE_BIT)
                    .newLayout(VK_IMAGE_LAYOUT_GENERAL)
                    .image(image)
                    .subresourceRange(all);
            vkCmdPipelineBarrier(
                    commands,
                    VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                    VK_PIPELINE_STAGE_TRANSFER_BIT,
                    0,
                    null,
                    null,
                    toGeneral);
            vkCmdClearColorImage(commands, image, VK_IMAGE_LAYOUT_GENERAL, VkClearColorValue.calloc(stack), all);
        }
    }
}
