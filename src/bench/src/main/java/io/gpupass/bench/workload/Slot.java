package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Scope.check;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.bench.workload.Shape.Recording;
import java.nio.LongBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.*;

/** One frame in flight: a command pool for each recording thread, the command buffers, their submits and a fence. */
final class Slot {
    final int index;

    private final Device device;
    private final Shape shape;
    private final long[] pools;
    private final VkCommandBuffer[] buffers;
    private final PointerBuffer handles;
    private final VkSubmitInfo[] submits;

    /** In a buffer, because the overloads that take one fence allocate. */
    private final LongBuffer fence = BufferUtils.createLongBuffer(1);

    private boolean pending;

    Slot(Device device, Scope scope, Shape shape, int index) {
        this.device = device;
        this.shape = shape;
        this.index = index;
        VkDevice vk = device.vk;
        pools = new long[shape.threads()];
        buffers = new VkCommandBuffer[shape.buffers()];
        // The spare handle lets a swapchain append its own command buffer to the last submit.
        handles = MemoryUtil.memCallocPointer(shape.buffers() + 1);
        scope.onClose(handles::free);
        submits = new VkSubmitInfo[shape.submits()];
        int perSubmit = shape.buffers() / submits.length;
        for (int i = 0; i < submits.length; i++) {
            submits[i] = scope.keep(VkSubmitInfo.calloc())
                    .sType$Default()
                    .pCommandBuffers(handles.slice(i * perSubmit, perSubmit));
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var fenceInfo = VkFenceCreateInfo.calloc(stack).sType$Default();
            fence.put(
                    0,
                    scope.create(out -> vkCreateFence(vk, fenceInfo, null, out), it -> vkDestroyFence(vk, it, null)));
            boolean implicit = shape.recording() == Recording.RESET_IMPLICITLY;
            var poolInfo = VkCommandPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .flags(implicit ? VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT : 0)
                    .queueFamilyIndex(device.family);
            for (int thread = 0; thread < pools.length; thread++) {
                pools[thread] = scope.create(
                        out -> vkCreateCommandPool(vk, poolInfo, null, out), it -> vkDestroyCommandPool(vk, it, null));
                allocate(thread);
            }
        }
    }

    VkCommandBuffer buffer(int buffer) {
        return buffers[buffer];
    }

    /** Makes a thread's command buffers ready to be begun. */
    void recycle(int thread) {
        if (shape.recording() == Recording.REALLOCATE) {
            nvkFreeCommandBuffers(device.vk, pools[thread], count(thread), handles.address(shape.firstBuffer(thread)));
            allocate(thread);
        } else if (shape.recording() != Recording.RESET_IMPLICITLY) {
            check(vkResetCommandPool(device.vk, pools[thread], 0));
        }
    }

    VkSubmitInfo lastSubmit() {
        return submits[submits.length - 1];
    }

    /** Ends the last submit with one more command buffer. */
    void append(long commandBuffer) {
        handles.put(buffers.length, commandBuffer);
        VkSubmitInfo.ncommandBufferCount(lastSubmit().address(), buffers.length / submits.length + 1);
    }

    void submit() {
        for (int i = 0; i < submits.length; i++) {
            check(vkQueueSubmit(device.queue, submits[i], i == submits.length - 1 ? fence.get(0) : VK_NULL_HANDLE));
        }
        pending = true;
    }

    /** Waits for the frame in this slot; false when there was none. */
    boolean await() {
        if (!pending) {
            return false;
        }
        check(vkWaitForFences(device.vk, fence, true, Long.MAX_VALUE));
        check(vkResetFences(device.vk, fence));
        pending = false;
        return true;
    }

    private int count(int thread) {
        return shape.firstBuffer(thread + 1) - shape.firstBuffer(thread);
    }

    private void allocate(int thread) {
        int first = shape.firstBuffer(thread);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var info = VkCommandBufferAllocateInfo.calloc(stack)
                    .sType$Default()
                    .commandPool(pools[thread])
                    .commandBufferCount(count(thread));
            check(nvkAllocateCommandBuffers(device.vk, info.address(), handles.address(first)));
        }
        for (int buffer = first; buffer < first + count(thread); buffer++) {
            buffers[buffer] = new VkCommandBuffer(handles.get(buffer), device.vk);
        }
    }
}
