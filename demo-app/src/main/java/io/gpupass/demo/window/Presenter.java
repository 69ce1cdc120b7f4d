package io.gpupass.demo.window;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRSwapchain.*;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.demo.vulkan.Barriers;
import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Frames.Frame;
import io.gpupass.demo.vulkan.Gpu;
import io.gpupass.demo.vulkan.Image;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Size;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageBlit;
import org.lwjgl.vulkan.VkPresentInfoKHR;

/** Shows pictures in a window, and makes a new swapchain when the window changes. */
public final class Presenter implements AutoCloseable {
    private static final long FOR_EVER = -1;
    private static final double MINIMISED_PAUSE_SECONDS = 0.1;

    private record Acquired(Swapchain swapchain, int index, long semaphore) {}

    private final Gpu gpu;
    private final Window window;
    private final long surface;
    private final Scope sized;
    private final Deque<Acquired> held = new ArrayDeque<>();
    private @Nullable Swapchain swapchain;
    private @Nullable Duration serverStall;
    private Size windowSize;
    private boolean stale;
    private int turn;

    public Presenter(Scope scope, Window window) {
        this.window = window;
        gpu = scope.gpu();
        surface = window.createSurface(scope);
        sized = new Scope(gpu);
        windowSize = window.size();
    }

    /** Gets an image for the next frame and returns its size, or nothing if the caller should try again. */
    public Optional<Size> acquire() {
        if (held.isEmpty()) {
            if (swapchain == null || stale || !window.size().equals(windowSize)) {
                sized.close();
                windowSize = window.size();
                swapchain = Swapchain.create(sized, surface, windowSize).orElse(null);
                stale = false;
            }
            if (swapchain == null) {
                GLFW.glfwWaitEventsTimeout(MINIMISED_PAUSE_SECONDS);
            } else {
                if (serverStall != null) {
                    XServer.stall(serverStall);
                    serverStall = null;
                }
                hold(swapchain, FOR_EVER);
            }
        }
        return Optional.ofNullable(held.peek()).map(image -> image.swapchain().size());
    }

    /** Ends {@code frame} with a copy of the picture into the acquired image, submits it and presents it. */
    public void present(Frames frames, Frame frame, Image picture) {
        Acquired next = held.remove();
        long image = next.swapchain().images().get(next.index());
        long drawn = next.swapchain().drawn().get(next.index());
        Barriers.transition(frame.commands(), image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        gpu.instance().label(frame.commands(), "blit", () -> blitStage(frame.commands(), picture, image));
        Barriers.transition(
                frame.commands(), image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        frames.submit(frame, next.semaphore(), drawn);
        try (MemoryStack stack = stackPush()) {
            var info = VkPresentInfoKHR.calloc(stack)
                    .sType$Default()
                    .pWaitSemaphores(stack.longs(drawn))
                    .swapchainCount(1)
                    .pSwapchains(stack.longs(next.swapchain().handle()))
                    .pImageIndices(stack.ints(next.index()));
            note(vkQueuePresentKHR(gpu.queue(), info), "present");
        }
    }

    /** Starves the swapchain: takes all its images, for later frames, then waits for one more that cannot come. */
    public void stall(Duration duration) {
        int result = VK_SUCCESS;
        while (swapchain != null && result == VK_SUCCESS) {
            result = hold(swapchain, duration.toNanos());
        }
        // Older software drivers answer at once instead of waiting. Their next real acquire asks the X server.
        if (result == VK_NOT_READY) {
            serverStall = duration;
        }
    }

    @Override
    public void close() {
        sized.close();
    }

    private int hold(Swapchain from, long timeoutNs) {
        long semaphore = from.acquired().get(turn % from.acquired().size());
        int[] index = {0};
        int result = vkAcquireNextImageKHR(gpu.device(), from.handle(), timeoutNs, semaphore, VK_NULL_HANDLE, index);
        note(result, "acquire a swapchain image");
        if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
            held.add(new Acquired(from, index[0], semaphore));
            turn = (turn + 1) % from.acquired().size();
        }
        return result;
    }

    private void note(int result, String action) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
            stale = true;
        } else {
            check(result, action);
        }
    }

    private static void blitStage(VkCommandBuffer commands, Image picture, long image) {
        try (MemoryStack stack = stackPush()) {
            var region = VkImageBlit.calloc(1, stack);
            region.srcSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
            region.srcOffsets(1).set(picture.size().width(), picture.size().height(), 1);
            region.dstSubresource(region.srcSubresource()).dstOffsets(region.srcOffsets());
            vkCmdBlitImage(
                    commands,
                    picture.handle(),
                    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                    image,
                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                    region,
                    VK_FILTER_NEAREST);
        }
    }
}
