package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.util.zip.CRC32;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;

/** A colour or depth image with a view of all its layers. */
public record Target(long image, long view, int width, int height, int format, int layers) {
    public static final int RGBA8 = VK_FORMAT_R8G8B8A8_UNORM;
    public static final int DEPTH = VK_FORMAT_D32_SFLOAT;

    public static Target create(Device device, int size) {
        return create(device, size, size, RGBA8, 1, VK_SAMPLE_COUNT_1_BIT);
    }

    /** Submits a layout transition and waits for it. */
    public static Target create(Device device, int width, int height, int format, int layers, int samples) {
        VkDevice vk = device.vk();
        try (MemoryStack stack = stackPush()) {
            VkImageCreateInfo info = VkImageCreateInfo.calloc(stack)
                    .sType$Default()
                    .imageType(VK_IMAGE_TYPE_2D)
                    .format(format)
                    .extent(it -> it.set(width, height, 1))
                    .mipLevels(1)
                    .arrayLayers(layers)
                    .samples(samples)
                    .usage((format == DEPTH
                                    ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                    : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)
                            | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
                            | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
            long image = Vk.create(out -> vkCreateImage(vk, info, null, out));
            VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
            vkGetImageMemoryRequirements(vk, image, needs);
            check(vkBindImageMemory(vk, image, device.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0), 0));
            device.own(image, it -> vkDestroyImage(vk, it, null));
            VkImageMemoryBarrier.Buffer toGeneral = VkImageMemoryBarrier.calloc(1, stack)
                    .sType$Default()
                    .newLayout(VK_IMAGE_LAYOUT_GENERAL)
                    .image(image)
                    .srcQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
                    .dstQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
                    .subresourceRange(it -> it.set(aspect(format), 0, 1, 0, layers));
            device.once(commands -> vkCmdPipelineBarrier(
                    commands,
                    VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                    VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                    0,
                    null,
                    null,
                    toGeneral));
            long view = device.own(view(device, image, format, layers), it -> vkDestroyImageView(vk, it, null));
            return new Target(image, view, width, height, format, layers);
        }
    }

    static long view(Device device, long image, int format, int layers) {
        try (MemoryStack stack = stackPush()) {
            VkImageViewCreateInfo info = VkImageViewCreateInfo.calloc(stack)
                    .sType$Default()
                    .image(image)
                    .format(format)
                    .viewType(layers == 1 ? VK_IMAGE_VIEW_TYPE_2D : VK_IMAGE_VIEW_TYPE_2D_ARRAY)
                    .subresourceRange(it -> it.set(aspect(format), 0, 1, 0, layers));
            return Vk.create(out -> vkCreateImageView(device.vk(), info, null, out));
        }
    }

    private static int aspect(int format) {
        return format == DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    }

    /** The first layer of an image with four bytes a pixel, as a copy region. */
    public VkBufferImageCopy.Buffer region(MemoryStack stack) {
        return VkBufferImageCopy.calloc(1, stack)
                .imageSubresource(it -> it.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1))
                .imageExtent(it -> it.set(width, height, 1));
    }

    /** Submits a copy of the pixels, waits for it and returns their checksum. */
    public long checksum(Device device) {
        Buffer pixels = Buffer.create(device, width * height * Integer.BYTES);
        device.once(commands -> {
            device.barrier(commands);
            vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, pixels.handle(), region(device.arena()));
        });
        CRC32 crc = new CRC32();
        crc.update(pixels.bytes());
        return crc.getValue();
    }
}
