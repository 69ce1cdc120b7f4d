package io.gpupass.bench.workload;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.KHRSurface.*;
import static org.lwjgl.vulkan.KHRSwapchain.*;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Vk;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** Presents a small blank image after each frame, for tools that know a frame only by its present. */
final class Swapchain {
    private static final int STAGE = VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;

    private final Device device;
    private final LongBuffer swapchain = BufferUtils.createLongBuffer(1);
    private final IntBuffer image = BufferUtils.createIntBuffer(1);
    private final IntBuffer waitStage = BufferUtils.createIntBuffer(1).put(0, STAGE);
    private final LongBuffer[] acquired = new LongBuffer[Renderer.IN_FLIGHT];
    private final LongBuffer[] finished;
    private final long[] transitions;
    private final VkPresentInfoKHR present = VkPresentInfoKHR.create();

    Swapchain(Device device) {
        this.device = device;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            swapchain.put(0, create(stack));
            IntBuffer count = stack.mallocInt(1);
            check(vkGetSwapchainImagesKHR(device.vk(), swapchain.get(0), count, null));
            LongBuffer images = stack.mallocLong(count.get(0));
            check(vkGetSwapchainImagesKHR(device.vk(), swapchain.get(0), count, images));
            finished = new LongBuffer[images.limit()];
            Arrays.setAll(finished, i -> device.arena().longs(Semaphores.binary(device)));
            Arrays.setAll(acquired, i -> device.arena().longs(Semaphores.binary(device)));
            transitions = transitions(images, stack);
        }
        present.sType$Default().swapchainCount(1).pSwapchains(swapchain).pImageIndices(image);
    }

    /** Acquires an image, and has the slot's last submit make it ready to present. */
    void acquire(Slot slot) {
        LongBuffer wait = acquired[slot.index];
        accept(vkAcquireNextImageKHR(
                device.vk(), swapchain.get(0), Long.MAX_VALUE, wait.get(0), VK_NULL_HANDLE, image));
        slot.append(transitions[image.get(0)]);
        slot.lastSubmit()
                .waitSemaphoreCount(1)
                .pWaitSemaphores(wait)
                .pWaitDstStageMask(waitStage)
                .pSignalSemaphores(finished[image.get(0)]);
    }

    void present() {
        accept(vkQueuePresentKHR(device.queue().vk(), present.pWaitSemaphores(finished[image.get(0)])));
    }

    private static void accept(int result) {
        check(result == VK_SUBOPTIMAL_KHR ? VK_SUCCESS : result);
    }

    private long create(MemoryStack stack) {
        VkDevice vk = device.vk();
        VkPhysicalDevice physical = vk.getPhysicalDevice();
        long surface = Surfaces.create(device, stack);
        IntBuffer count = stack.mallocInt(1);
        check(vkGetPhysicalDeviceSurfaceSupportKHR(
                physical, device.queue().family().index(), surface, count));
        if (count.get(0) != VK_TRUE) {
            throw new IllegalStateException("The device cannot present here");
        }
        var limits = VkSurfaceCapabilitiesKHR.malloc(stack);
        check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, limits));
        check(vkGetPhysicalDeviceSurfaceFormatsKHR(physical, surface, count, null));
        var formats = VkSurfaceFormatKHR.malloc(count.get(0), stack);
        check(vkGetPhysicalDeviceSurfaceFormatsKHR(physical, surface, count, formats));
        var info = VkSwapchainCreateInfoKHR.calloc(stack)
                .sType$Default()
                .surface(surface)
                .minImageCount(limits.minImageCount())
                .imageFormat(formats.format())
                .imageColorSpace(formats.colorSpace())
                .imageExtent(limits.currentExtent())
                .imageArrayLayers(1)
                .imageUsage(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)
                .preTransform(limits.currentTransform())
                .compositeAlpha(Integer.lowestOneBit(limits.supportedCompositeAlpha()))
                .presentMode(unpacedMode(physical, surface));
        if (limits.currentExtent().width() == -1) {
            info.imageExtent().set(Surfaces.SIZE_PX, Surfaces.SIZE_PX);
        }
        return device.own(
                Vk.create(out -> vkCreateSwapchainKHR(vk, info, null, out)), it -> vkDestroySwapchainKHR(vk, it, null));
    }

    private static int unpacedMode(VkPhysicalDevice physical, long surface) {
        int[] count = new int[1];
        check(vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, count, null));
        int[] modes = new int[count[0]];
        check(vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, count, modes));
        return Arrays.stream(modes)
                .filter(mode -> mode == VK_PRESENT_MODE_IMMEDIATE_KHR || mode == VK_PRESENT_MODE_MAILBOX_KHR)
                .min()
                .orElseThrow(() -> new IllegalStateException("Every present mode here waits for the display"));
    }

    private long[] transitions(LongBuffer images, MemoryStack stack) {
        Pool pool = new Pool(device);
        var barrier = VkImageMemoryBarrier.calloc(1, stack)
                .sType$Default()
                .newLayout(VK_IMAGE_LAYOUT_PRESENT_SRC_KHR)
                .subresourceRange(range -> range.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1));
        long[] recorded = new long[images.limit()];
        for (int i = 0; i < recorded.length; i++) {
            barrier.image(images.get(i));
            recorded[i] = pool.record(
                            VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                            it -> vkCmdPipelineBarrier(it, STAGE, STAGE, 0, null, null, barrier))
                    .address();
        }
        return recorded;
    }
}
