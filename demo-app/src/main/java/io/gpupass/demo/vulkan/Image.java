package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkSamplerCreateInfo;

/** An image to draw into and then to sample or copy. */
public record Image(long handle, long view, Size size) {
    public static final int DEPTH_FORMAT = VK_FORMAT_D16_UNORM;

    static Image create(Scope scope, int format, Size size) {
        boolean depth = format == DEPTH_FORMAT;
        int usage = depth
                ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
        try (MemoryStack stack = stackPush()) {
            var info = VkImageCreateInfo.calloc(stack)
                    .sType$Default()
                    .imageType(VK_IMAGE_TYPE_2D)
                    .format(format)
                    .extent(extent -> extent.set(size.width(), size.height(), 1))
                    .mipLevels(1)
                    .arrayLayers(1)
                    .samples(VK_SAMPLE_COUNT_1_BIT)
                    .usage(usage | VK_IMAGE_USAGE_SAMPLED_BIT);
            long handle = scope.create(
                    "a " + size + " image",
                    (device, out) -> vkCreateImage(device, info, null, out),
                    VK10::vkDestroyImage);
            var needs = VkMemoryRequirements.malloc(stack);
            vkGetImageMemoryRequirements(scope.gpu().device(), handle, needs);
            long memory = Memory.allocate(scope, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
            check(vkBindImageMemory(scope.gpu().device(), handle, memory, 0), "bind an image");

            int aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
            var viewInfo = VkImageViewCreateInfo.calloc(stack)
                    .sType$Default()
                    .image(handle)
                    .viewType(VK_IMAGE_VIEW_TYPE_2D)
                    .format(format)
                    .subresourceRange(range -> range.set(aspect, 0, 1, 0, 1));
            long view = scope.create(
                    "an image view",
                    (device, out) -> vkCreateImageView(device, viewInfo, null, out),
                    VK10::vkDestroyImageView);
            return new Image(handle, view, size);
        }
    }

    /** A bilinear sampler; one that {@code compares} is for shadow maps. */
    public static long sampler(Scope scope, boolean compares) {
        try (MemoryStack stack = stackPush()) {
            var info = VkSamplerCreateInfo.calloc(stack)
                    .sType$Default()
                    .magFilter(VK_FILTER_LINEAR)
                    .minFilter(VK_FILTER_LINEAR)
                    .addressModeU(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE)
                    .addressModeV(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE)
                    .compareEnable(compares)
                    .compareOp(VK_COMPARE_OP_LESS_OR_EQUAL);
            return scope.create(
                    "a sampler", (device, out) -> vkCreateSampler(device, info, null, out), VK10::vkDestroySampler);
        }
    }
}
