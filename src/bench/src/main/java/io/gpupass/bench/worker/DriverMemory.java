package io.gpupass.bench.worker;

import static org.lwjgl.system.MemoryUtil.*;
import static org.lwjgl.vulkan.VK10.*;

import java.util.concurrent.atomic.AtomicLong;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkEventCreateInfo;

/**
 * Counts what the driver holds for a device. An object made without an allocator uses its device's, so the agent's
 * objects are counted too: each holds at least one block. The driver's own threads enter the callbacks.
 */
final class DriverMemory {
    /** A block's size and the distance to the start of its allocation stand just before it. */
    private static final int HEADER_BYTES = 2 * Long.BYTES;

    private final AtomicLong blocks = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();

    VkAllocationCallbacks callbacks() {
        return VkAllocationCallbacks.calloc()
                .pfnAllocation((user, size, alignment, scope) -> allocate(size, alignment))
                .pfnReallocation((user, block, size, alignment, scope) -> reallocate(block, size, alignment))
                .pfnFree((user, block) -> free(block));
    }

    long blocks() {
        return blocks.get();
    }

    long bytes() {
        return bytes.get();
    }

    /** Whether an object does show in the count. If none did, a flat count would prove nothing. */
    boolean sees(VkDevice device) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long before = blocks();
            long[] event = new long[1];
            vkCreateEvent(device, VkEventCreateInfo.calloc(stack).sType$Default(), null, event);
            boolean seen = blocks() > before;
            vkDestroyEvent(device, event[0], null);
            return seen;
        }
    }

    private long allocate(long size, long alignment) {
        long lead = Math.max(alignment, HEADER_BYTES);
        long start = nmemAlignedAlloc(lead, lead + size);
        if (start == NULL) {
            return NULL;
        }
        memPutLong(start + lead - Long.BYTES, size);
        memPutLong(start + lead - HEADER_BYTES, lead);
        blocks.incrementAndGet();
        bytes.addAndGet(size);
        return start + lead;
    }

    private long reallocate(long block, long size, long alignment) {
        long moved = size == 0 ? NULL : allocate(size, alignment);
        if (block != NULL && moved != NULL) {
            memCopy(block, moved, Math.min(size, memGetLong(block - Long.BYTES)));
        }
        if (size == 0 || moved != NULL) {
            free(block);
        }
        return moved;
    }

    private void free(long block) {
        if (block != NULL) {
            blocks.decrementAndGet();
            bytes.addAndGet(-memGetLong(block - Long.BYTES));
            nmemAlignedFree(block - memGetLong(block - HEADER_BYTES));
        }
    }
}
