package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkSubmitInfo;

/** The frames in flight. Each is recorded anew and goes to the GPU in one submit. */
public final class Frames {
    public static final int IN_FLIGHT = 3;

    /** One frame's commands. Whatever else is kept per frame is indexed by {@code slot}. */
    public record Frame(int slot, VkCommandBuffer commands, long pool, long fence) {}

    private final Gpu gpu;
    private final List<Frame> frames;
    private int next;

    public Frames(Scope scope) {
        gpu = scope.gpu();
        frames = IntStream.range(0, IN_FLIGHT)
                .mapToObj(slot -> create(scope, slot))
                .toList();
    }

    /** Waits until the GPU is done with the oldest frame, and starts recording over it. */
    public Frame begin() {
        Frame frame = frames.get(next);
        next = (next + 1) % IN_FLIGHT;
        check(vkWaitForFences(gpu.device(), frame.fence(), true, Long.MAX_VALUE), "wait for a frame");
        check(vkResetCommandPool(gpu.device(), frame.pool(), 0), "reset a command pool");
        try (MemoryStack stack = stackPush()) {
            var info = VkCommandBufferBeginInfo.calloc(stack)
                    .sType$Default()
                    .flags(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
            check(vkBeginCommandBuffer(frame.commands(), info), "begin a frame");
        }
        return frame;
    }

    public void submit(Frame frame) {
        submit(frame, VK_NULL_HANDLE, VK_NULL_HANDLE);
    }

    /** Submits a frame whose transfers wait for the semaphore {@code acquired}, and which signals {@code finished}. */
    public void submit(Frame frame, long acquired, long finished) {
        check(vkEndCommandBuffer(frame.commands()), "record a frame");
        check(vkResetFences(gpu.device(), frame.fence()), "reset a fence");
        try (MemoryStack stack = stackPush()) {
            var info = VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(frame.commands()));
            if (acquired != VK_NULL_HANDLE) {
                info.waitSemaphoreCount(1)
                        .pWaitSemaphores(stack.longs(acquired))
                        .pWaitDstStageMask(stack.ints(VK_PIPELINE_STAGE_TRANSFER_BIT))
                        .pSignalSemaphores(stack.longs(finished));
            }
            check(vkQueueSubmit(gpu.queue(), info, frame.fence()), "submit a frame");
        }
    }

    /** Runs copies into mapped memory, and returns when the host can read it. */
    public void readBack(Consumer<VkCommandBuffer> copies) {
        Frame frame = begin();
        Barriers.afterWrites(frame.commands());
        gpu.instance().label(frame.commands(), "readback", () -> copies.accept(frame.commands()));
        Barriers.transferToHost(frame.commands());
        submit(frame);
        gpu.waitIdle();
    }

    private static Frame create(Scope scope, int slot) {
        Gpu gpu = scope.gpu();
        try (MemoryStack stack = stackPush()) {
            var poolInfo = VkCommandPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .queueFamilyIndex(gpu.adapter().family());
            long pool = scope.create(
                    "a command pool",
                    (device, out) -> vkCreateCommandPool(device, poolInfo, null, out),
                    VK10::vkDestroyCommandPool);
            var info = VkCommandBufferAllocateInfo.calloc(stack)
                    .sType$Default()
                    .commandPool(pool)
                    .commandBufferCount(1);
            PointerBuffer commands = stack.mallocPointer(1);
            check(vkAllocateCommandBuffers(gpu.device(), info, commands), "allocate a command buffer");
            var fenceInfo = VkFenceCreateInfo.calloc(stack).sType$Default().flags(VK_FENCE_CREATE_SIGNALED_BIT);
            long fence = scope.create(
                    "a fence", (device, out) -> vkCreateFence(device, fenceInfo, null, out), VK10::vkDestroyFence);
            return new Frame(slot, new VkCommandBuffer(commands.get(0), gpu.device()), pool, fence);
        }
    }
}
