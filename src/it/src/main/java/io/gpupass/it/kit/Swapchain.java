package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.KHRSurface.*;
import static org.lwjgl.vulkan.KHRSwapchain.*;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkPresentInfoKHR;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkSurfaceCapabilitiesKHR;
import org.lwjgl.vulkan.VkSwapchainCreateInfoKHR;

/** A swapchain with a render pass for each image and one frame in flight. Close it before its device. */
public final class Swapchain implements AutoCloseable {
    private static final int FORMAT = VK_FORMAT_B8G8R8A8_UNORM;

    private final Device device;
    private final long handle;
    private final List<RenderPass> passes = new ArrayList<>();
    private final long[] rendered;
    private final long acquired;
    private final Fence fence;
    private final IntBuffer index;
    private final LongBuffer signal;
    private final PointerBuffer buffer;
    private final VkSubmitInfo submit;
    private final VkPresentInfoKHR present;

    /** Takes the window's present size. The one that it replaces, if any, is retired but still to be closed. */
    public Swapchain(Device device, Window window, @Nullable Swapchain old) {
        this(device, window, old, 0);
    }

    /** Each spare image lets the program hold one more without presenting it. */
    public Swapchain(Device device, Window window, @Nullable Swapchain old, int spareImages) {
        this.device = device;
        MemoryStack arena = device.arena();
        VkSurfaceCapabilitiesKHR surface = VkSurfaceCapabilitiesKHR.calloc(arena);
        check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device.instance().physical(), window.surface(), surface));
        VkSwapchainCreateInfoKHR info = VkSwapchainCreateInfoKHR.calloc(arena)
                .sType$Default()
                .surface(window.surface())
                .minImageCount(surface.minImageCount() + spareImages)
                .imageFormat(FORMAT)
                .imageExtent(surface.currentExtent())
                .imageArrayLayers(1)
                .imageUsage(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)
                .preTransform(surface.currentTransform())
                .compositeAlpha(VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR)
                .presentMode(VK_PRESENT_MODE_FIFO_KHR)
                .oldSwapchain(old == null ? VK_NULL_HANDLE : old.handle);
        handle = create(device, info, old == null);
        index = arena.mallocInt(1);
        check(vkGetSwapchainImagesKHR(device.vk(), handle, index, null));
        LongBuffer images = arena.mallocLong(index.get(0));
        check(vkGetSwapchainImagesKHR(device.vk(), handle, index, images));
        rendered = new long[images.limit()];
        for (int i = 0; i < images.limit(); i++) {
            Target target = new Target(
                    images.get(i),
                    Target.view(device, images.get(i), FORMAT, 1),
                    info.imageExtent().width(),
                    info.imageExtent().height(),
                    FORMAT,
                    1);
            passes.add(new RenderPass(
                    device,
                    target,
                    1,
                    VK_ATTACHMENT_LOAD_OP_CLEAR,
                    VK_IMAGE_LAYOUT_UNDEFINED,
                    VK_IMAGE_LAYOUT_PRESENT_SRC_KHR));
            rendered[i] = Semaphores.binary(device);
        }
        acquired = Semaphores.binary(device);
        fence = new Fence(device);
        signal = arena.mallocLong(1);
        buffer = arena.callocPointer(1);
        submit = VkSubmitInfo.calloc(arena)
                .sType$Default()
                .waitSemaphoreCount(1)
                .pWaitSemaphores(arena.longs(acquired))
                .pWaitDstStageMask(arena.ints(VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT))
                .pCommandBuffers(buffer)
                .pSignalSemaphores(signal);
        present = VkPresentInfoKHR.calloc(arena)
                .sType$Default()
                .pWaitSemaphores(signal)
                .swapchainCount(1)
                .pSwapchains(arena.longs(handle))
                .pImageIndices(index);
    }

    /** One for each image. */
    public List<RenderPass> passes() {
        return passes;
    }

    /** Waits for the frame before and returns the next image's index. */
    public int acquire() {
        fence.await();
        checkUsable(vkAcquireNextImageKHR(device.vk(), handle, Long.MAX_VALUE, acquired, VK_NULL_HANDLE, index));
        return index.get(0);
    }

    /** Submits the buffer that draws the acquired image. */
    public void submit(VkCommandBuffer commands) {
        signal.put(0, rendered[index.get(0)]);
        buffer.put(0, commands.address());
        check(vkQueueSubmit(device.queue().vk(), submit, fence.arm()));
    }

    public void present() {
        checkUsable(vkQueuePresentKHR(device.queue().vk(), present));
    }

    /** Presents this and another in one raw call. */
    public void presentWith(Swapchain other) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkPresentInfoKHR both = VkPresentInfoKHR.calloc(stack)
                    .sType$Default()
                    .pWaitSemaphores(stack.longs(signal.get(0), other.signal.get(0)))
                    .swapchainCount(2)
                    .pSwapchains(stack.longs(handle, other.handle))
                    .pImageIndices(stack.ints(index.get(0), other.index.get(0)));
            checkUsable(nvkQueuePresentKHR(device.queue().vk(), both.address()));
        }
    }

    @Override
    public void close() {
        device.waitIdle();
        for (RenderPass pass : passes) {
            pass.destroy(device);
            vkDestroyImageView(device.vk(), pass.target().view(), null);
        }
        vkDestroySwapchainKHR(device.vk(), handle, null);
    }

    /** The array overload and the buffer overload reach the driver by different ways, so hosts get to use both. */
    private static long create(Device device, VkSwapchainCreateInfoKHR info, boolean throughArray) {
        if (!throughArray) {
            return Vk.create(out -> vkCreateSwapchainKHR(device.vk(), info, null, out));
        }
        long[] out = new long[1];
        check(vkCreateSwapchainKHR(device.vk(), info, null, out));
        return out[0];
    }

    private static void checkUsable(int result) {
        check(result == VK_SUBOPTIMAL_KHR ? VK_SUCCESS : result);
    }
}
