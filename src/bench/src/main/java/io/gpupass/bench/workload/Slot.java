package io.gpupass.bench.workload;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.bench.workload.Shape.Recording;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Pool;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** One frame in flight: a command pool for each recording thread, the command buffers, their submits and a fence. */
final class Slot {
    final int index;

    private final Device device;
    private final Shape shape;
    private final Pool[] pools;
    private final VkCommandBuffer[] buffers;
    private final PointerBuffer handles;
    private final VkSubmitInfo[] submits;
    private final Fence fence;

    private long armed;
    private boolean pending;

    Slot(Device device, Shape shape, int index) {
        this.device = device;
        this.shape = shape;
        this.index = index;
        pools = new Pool[shape.threads()];
        buffers = new VkCommandBuffer[shape.buffers()];
        // The spare handle lets a swapchain append its own command buffer to the last submit.
        handles = device.arena().callocPointer(shape.buffers() + 1);
        submits = new VkSubmitInfo[shape.submits()];
        int perSubmit = shape.buffers() / submits.length;
        for (int i = 0; i < submits.length; i++) {
            submits[i] = VkSubmitInfo.calloc(device.arena())
                    .sType$Default()
                    .pCommandBuffers(handles.slice(i * perSubmit, perSubmit));
        }
        fence = new Fence(device);
        armed = fence.arm();
        int flags =
                shape.recording() == Recording.RESET_IMPLICITLY ? VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT : 0;
        for (int thread = 0; thread < pools.length; thread++) {
            pools[thread] = new Pool(device, device.queue().family(), flags);
            allocate(thread);
        }
    }

    VkCommandBuffer buffer(int buffer) {
        return buffers[buffer];
    }

    /** Makes a thread's command buffers ready to be begun. */
    void recycle(int thread) {
        if (shape.recording() == Recording.REALLOCATE) {
            nvkFreeCommandBuffers(
                    device.vk(), pools[thread].handle(), count(thread), handles.address(shape.firstBuffer(thread)));
            allocate(thread);
        } else if (shape.recording() != Recording.RESET_IMPLICITLY) {
            pools[thread].reset();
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
            check(vkQueueSubmit(device.queue().vk(), submits[i], i == submits.length - 1 ? armed : VK_NULL_HANDLE));
        }
        pending = true;
    }

    /** Waits for the frame in this slot; false when there was none. */
    boolean await(Meter meter) {
        if (!pending) {
            return false;
        }
        // The meter leaves out the wait itself, but not what the agent does when the host's wait returns.
        fence.awaitUnseen();
        meter.start(0);
        fence.await();
        meter.stop(0);
        // Reset here, where the meter does not run.
        armed = fence.arm();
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
                    .commandPool(pools[thread].handle())
                    .commandBufferCount(count(thread));
            check(nvkAllocateCommandBuffers(device.vk(), info.address(), handles.address(first)));
        }
        for (int buffer = first; buffer < first + count(thread); buffer++) {
            buffers[buffer] = new VkCommandBuffer(handles.get(buffer), device.vk());
        }
    }
}
