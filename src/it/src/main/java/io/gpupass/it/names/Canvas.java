package io.gpupass.it.names;

import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_VIEW_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.vkCreateImageView;
import static org.lwjgl.vulkan.VK10.vkDestroyImageView;
import static org.lwjgl.vulkan.VK13.vkCmdBeginRendering;
import static org.lwjgl.vulkan.VK13.vkCmdEndRendering;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Rendering;
import io.gpupass.it.kit.Target;
import io.gpupass.it.kit.Vk;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkRenderingInfo;

/** A view that can be destroyed at any time, with a dynamic pass that clears it. */
record Canvas(Device device, long view, VkRenderingInfo info) implements AutoCloseable {
    static Canvas create(Device device, int size) {
        return create(device, size, Target.RGBA8);
    }

    static Canvas create(Device device, int size, int format) {
        return of(device, Target.create(device, size, size, format, 1, VK_SAMPLE_COUNT_1_BIT));
    }

    static Canvas of(Device device, Target image) {
        VkImageViewCreateInfo info = VkImageViewCreateInfo.calloc(device.arena())
                .sType$Default()
                .image(image.image())
                .format(image.format())
                .viewType(VK_IMAGE_VIEW_TYPE_2D)
                .subresourceRange(it -> it.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1));
        long view = Vk.create(out -> vkCreateImageView(device.vk(), info, null, out));
        Target target = new Target(image.image(), view, image.width(), image.height(), image.format(), 1);
        return new Canvas(device, view, new Rendering(device, target, 0).info());
    }

    void clear(VkCommandBuffer commands) {
        device.barrier(commands);
        vkCmdBeginRendering(commands, info);
        vkCmdEndRendering(commands);
    }

    @Override
    public void close() {
        vkDestroyImageView(device.vk(), view, null);
    }
}
