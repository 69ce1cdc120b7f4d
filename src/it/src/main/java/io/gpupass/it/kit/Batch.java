package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferSubmitInfo;
import org.lwjgl.vulkan.VkSemaphoreSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo2;
import org.lwjgl.vulkan.VkTimelineSemaphoreSubmitInfo;

/** One batch of a submit, in either form, with at most one timeline semaphore to wait for and one to signal. */
public record Batch(List<VkCommandBuffer> buffers, long waitsOn, long waitValue, long signals, long signalValue) {
    public static Batch of(VkCommandBuffer... buffers) {
        return new Batch(List.of(buffers), VK_NULL_HANDLE, 0, VK_NULL_HANDLE, 0);
    }

    public Batch after(long timeline, long value) {
        return new Batch(buffers, timeline, value, signals, signalValue);
    }

    public Batch thenSignal(long timeline, long value) {
        return new Batch(buffers, waitsOn, waitValue, timeline, value);
    }

    /** Submits the batches in one {@code vkQueueSubmit} with no fence. */
    public static void submit(Queue queue, Batch... batches) {
        try (MemoryStack stack = stackPush()) {
            check(vkQueueSubmit(queue.vk(), infos(stack, batches), VK_NULL_HANDLE));
        }
    }

    public static VkSubmitInfo.Buffer infos(MemoryStack stack, Batch... batches) {
        VkSubmitInfo.Buffer infos = VkSubmitInfo.calloc(batches.length, stack);
        for (int i = 0; i < batches.length; i++) {
            batches[i].fill(infos.get(i), stack);
        }
        return infos;
    }

    public static VkSubmitInfo2.Buffer infos2(MemoryStack stack, Batch... batches) {
        VkSubmitInfo2.Buffer infos = VkSubmitInfo2.calloc(batches.length, stack);
        for (int i = 0; i < batches.length; i++) {
            batches[i].fill(infos.get(i), stack);
        }
        return infos;
    }

    private void fill(VkSubmitInfo info, MemoryStack stack) {
        info.sType$Default()
                .pCommandBuffers(buffers.isEmpty() ? null : stack.pointers(buffers.toArray(VkCommandBuffer[]::new)));
        VkTimelineSemaphoreSubmitInfo values =
                VkTimelineSemaphoreSubmitInfo.calloc(stack).sType$Default();
        if (waitsOn != VK_NULL_HANDLE) {
            info.waitSemaphoreCount(1)
                    .pWaitSemaphores(stack.longs(waitsOn))
                    .pWaitDstStageMask(stack.ints(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT));
            info.pNext(values.pWaitSemaphoreValues(stack.longs(waitValue)).address());
        }
        if (signals != VK_NULL_HANDLE) {
            info.pSignalSemaphores(stack.longs(signals));
            info.pNext(values.pSignalSemaphoreValues(stack.longs(signalValue)).address());
        }
    }

    private void fill(VkSubmitInfo2 info, MemoryStack stack) {
        VkCommandBufferSubmitInfo.Buffer commands = VkCommandBufferSubmitInfo.calloc(buffers.size(), stack);
        for (int i = 0; i < buffers.size(); i++) {
            commands.get(i).sType$Default().commandBuffer(buffers.get(i));
        }
        info.sType$Default()
                .pCommandBufferInfos(buffers.isEmpty() ? null : commands)
                .pWaitSemaphoreInfos(semaphore(stack, waitsOn, waitValue))
                .pSignalSemaphoreInfos(semaphore(stack, signals, signalValue));
    }

    private static VkSemaphoreSubmitInfo.@Nullable Buffer semaphore(MemoryStack stack, long timeline, long value) {
        return timeline == VK_NULL_HANDLE
                ? null
                : VkSemaphoreSubmitInfo.calloc(1, stack)
                        .sType$Default()
                        .semaphore(timeline)
                        .value(value)
                        .stageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    }
}
