package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferSubmitInfo;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo2;

/** A queue, with structs ready for a submit of one command buffer. One thread at a time. */
public final class Queue {
    private final VkQueue vk;
    private final Family family;
    private final PointerBuffer buffer;
    private final VkSubmitInfo info;
    private final VkCommandBufferSubmitInfo.Buffer buffer2;
    private final VkSubmitInfo2.Buffer info2;

    public Queue(Device device, VkQueue vk, Family family) {
        this.vk = vk;
        this.family = family;
        buffer = device.arena().callocPointer(1);
        info = VkSubmitInfo.calloc(device.arena()).sType$Default().pCommandBuffers(buffer);
        buffer2 = VkCommandBufferSubmitInfo.calloc(1, device.arena()).sType$Default();
        info2 = VkSubmitInfo2.calloc(1, device.arena()).sType$Default().pCommandBufferInfos(buffer2);
    }

    public VkQueue vk() {
        return vk;
    }

    public Family family() {
        return family;
    }

    public void submit(VkCommandBuffer commands) {
        submit(commands, VK_NULL_HANDLE);
    }

    public void submit(VkCommandBuffer commands, long fence) {
        buffer.put(0, commands.address());
        check(vkQueueSubmit(vk, info, fence));
    }

    public void submit2(VkCommandBuffer commands, long fence) {
        buffer2.commandBuffer(commands);
        check(vkQueueSubmit2(vk, info2, fence));
    }

    /** Submits several buffers in one batch. */
    public void submitAll(VkCommandBuffer... buffers) {
        try (MemoryStack stack = stackPush()) {
            check(vkQueueSubmit(
                    vk,
                    VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(buffers)),
                    VK_NULL_HANDLE));
        }
    }

    public void waitIdle() {
        check(vkQueueWaitIdle(vk));
    }
}
