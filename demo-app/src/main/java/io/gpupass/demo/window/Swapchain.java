package io.gpupass.demo.window;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRSurface.*;
import static org.lwjgl.vulkan.KHRSwapchain.*;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Size;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkExtent2D;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkSemaphoreCreateInfo;
import org.lwjgl.vulkan.VkSurfaceCapabilitiesKHR;
import org.lwjgl.vulkan.VkSurfaceFormatKHR;
import org.lwjgl.vulkan.VkSwapchainCreateInfoKHR;

/**
 * A swapchain of one size.
 *
 * @param drawn for each image, the semaphore that its present waits for
 * @param acquired semaphores to acquire with in turn: so many that each is out of use when its turn comes again
 */
record Swapchain(long handle, Size size, List<Long> images, List<Long> drawn, List<Long> acquired) {
    /** The picture is gamma-encoded already, so an sRGB format would encode it twice. */
    private static final Set<Integer> PLAIN_FORMATS = Set.of(VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM);

    private static final int SIZED_BY_SWAPCHAIN = -1;

    /** Empty while the surface has no area, as when the window is minimised. */
    static Optional<Swapchain> create(Scope scope, long surface, Size windowSize) {
        VkPhysicalDevice adapter = scope.gpu().adapter().handle();
        try (MemoryStack stack = stackPush()) {
            var limits = VkSurfaceCapabilitiesKHR.malloc(stack);
            check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(adapter, surface, limits), "query the window");
            VkExtent2D current = limits.currentExtent();
            Size size =
                    current.width() == SIZED_BY_SWAPCHAIN ? windowSize : new Size(current.width(), current.height());
            if (size.width() == 0 || size.height() == 0) {
                return Optional.empty();
            }
            VkSurfaceFormatKHR format = format(stack, adapter, surface);
            var info = VkSwapchainCreateInfoKHR.calloc(stack)
                    .sType$Default()
                    .surface(surface)
                    .minImageCount(limits.minImageCount())
                    .imageFormat(format.format())
                    .imageColorSpace(format.colorSpace())
                    .imageExtent(extent -> extent.set(size.width(), size.height()))
                    .imageArrayLayers(1)
                    .imageUsage(VK_IMAGE_USAGE_TRANSFER_DST_BIT)
                    .preTransform(limits.currentTransform())
                    .compositeAlpha(Integer.lowestOneBit(limits.supportedCompositeAlpha()))
                    .presentMode(VK_PRESENT_MODE_FIFO_KHR)
                    .clipped(true);
            long handle = scope.create(
                    "a swapchain",
                    (device, out) -> vkCreateSwapchainKHR(device, info, null, out),
                    KHRSwapchain::vkDestroySwapchainKHR);
            int[] count = {0};
            check(vkGetSwapchainImagesKHR(scope.gpu().device(), handle, count, null), "list swapchain images");
            long[] images = new long[count[0]];
            check(vkGetSwapchainImagesKHR(scope.gpu().device(), handle, count, images), "list swapchain images");
            return Optional.of(new Swapchain(
                    handle,
                    size,
                    LongStream.of(images).boxed().toList(),
                    semaphores(scope, images.length),
                    semaphores(scope, images.length + Frames.IN_FLIGHT + 1)));
        }
    }

    private static VkSurfaceFormatKHR format(MemoryStack stack, VkPhysicalDevice adapter, long surface) {
        IntBuffer count = stack.mallocInt(1);
        check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter, surface, count, null), "list window formats");
        var formats = VkSurfaceFormatKHR.malloc(count.get(0), stack);
        check(vkGetPhysicalDeviceSurfaceFormatsKHR(adapter, surface, count, formats), "list window formats");
        return formats.stream()
                .filter(format -> PLAIN_FORMATS.contains(format.format()))
                .findFirst()
                .orElse(formats.get(0));
    }

    private static List<Long> semaphores(Scope scope, int count) {
        try (MemoryStack stack = stackPush()) {
            var info = VkSemaphoreCreateInfo.calloc(stack).sType$Default();
            return Stream.generate(() -> scope.create(
                            "a semaphore",
                            (device, out) -> vkCreateSemaphore(device, info, null, out),
                            VK10::vkDestroySemaphore))
                    .limit(count)
                    .toList();
        }
    }
}
