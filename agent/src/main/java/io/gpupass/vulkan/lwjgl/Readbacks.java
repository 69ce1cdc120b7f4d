package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.OwnObjects.check;

import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.Readback;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.vulkan.EXTMemoryPriority;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VKCapabilitiesDevice;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkEventCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryPriorityAllocateInfoEXT;
import org.lwjgl.vulkan.VkMemoryRequirements;

/** Makes readbacks. They share their memory in blocks, since a device allows as few as 4,096 allocations. */
final class Readbacks {
    /** The layer's best-practice checks warn of any smaller allocation. */
    private static final long MIN_BLOCK_BYTES = 1L << 20;

    /** Memory has this priority anyway, but the layer's checks for NVIDIA warn unless it is stated. */
    private static final float DEFAULT_PRIORITY = 0.5f;

    /** Keeps two readbacks off one cache line. */
    private static final long ALIGNMENT = 256;

    private static final int REQUIRED =
            VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    /** A memory type with any other property may be used only if a device feature is enabled. */
    private static final int ALLOWED =
            REQUIRED | VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT | VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;

    /** A queue family's command pool, and the mapped buffer from which its next readbacks are cut. */
    private static final class Block {
        long commandPool;
        long buffer;
        long mapped;
        long size;
        long used;
    }

    // These are the structs with which every readback is recorded.
    final long beginInfo;
    final long hostBarrier;

    /** On NVIDIA the copy's wait is 6 microseconds shorter behind a barrier to the host. */
    final boolean flushesFirst;

    private final VkDevice device;
    private final VKCapabilitiesDevice driver;
    private final OwnObjects objects;
    private final boolean events;
    private final Map<Integer, Block> blocks = new HashMap<>();

    Readbacks(VkDevice device, OwnObjects objects, Arena memory, boolean events) {
        this.device = device;
        this.objects = objects;
        this.events = events;
        driver = device.getCapabilities();
        beginInfo = memory.struct(VkCommandBufferBeginInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        VkCommandBufferBeginInfo.nflags(beginInfo, VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        hostBarrier = memory.struct(VkMemoryBarrier.SIZEOF, VK10.VK_STRUCTURE_TYPE_MEMORY_BARRIER);
        VkMemoryBarrier.nsrcAccessMask(hostBarrier, VK10.VK_ACCESS_TRANSFER_WRITE_BIT);
        VkMemoryBarrier.ndstAccessMask(hostBarrier, VK10.VK_ACCESS_HOST_READ_BIT);
        flushesFirst = new Hardware(device.getPhysicalDevice(), false).isNvidia();
    }

    /** If this fails halfway, the objects that it has created are destroyed together with the device. */
    Readback create(int family, int words) {
        Block block = blocks.computeIfAbsent(family, unused -> new Block());
        long bytes = ((long) words * Long.BYTES + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        try (Arena arena = new Arena()) {
            if (block.commandPool == 0) {
                block.commandPool = createCommandPool(family, arena);
            }
            if (block.used + bytes > block.size) {
                addBlock(block, Math.max(MIN_BLOCK_BYTES, bytes), arena);
            }
            VkCommandBuffer commands = allocate(block.commandPool, arena);
            long info = arena.struct(VkEventCreateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_EVENT_CREATE_INFO);
            long event =
                    events ? objects.create("vkCreateEvent", driver.vkCreateEvent, driver.vkDestroyEvent, info) : 0;
            long offset = block.used;
            block.used += bytes;
            return new LwjglReadback(this, commands, event, block.buffer, offset, block.mapped + offset);
        }
    }

    private long createCommandPool(int family, Arena arena) {
        long info = arena.struct(VkCommandPoolCreateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
        VkCommandPoolCreateInfo.nflags(info, VK10.VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT);
        VkCommandPoolCreateInfo.nqueueFamilyIndex(info, family);
        return objects.create("vkCreateCommandPool", driver.vkCreateCommandPool, driver.vkDestroyCommandPool, info);
    }

    private VkCommandBuffer allocate(long pool, Arena arena) {
        long info =
                arena.struct(VkCommandBufferAllocateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
        VkCommandBufferAllocateInfo.create(info).commandPool(pool).commandBufferCount(1);
        long out = arena.allocate(Long.BYTES);
        check("vkAllocateCommandBuffers", VK10.nvkAllocateCommandBuffers(device, info, out));
        return new VkCommandBuffer(Native.element(out, 0), device);
    }

    private void addBlock(Block block, long size, Arena arena) {
        long info = arena.struct(VkBufferCreateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
        VkBufferCreateInfo.create(info).size(size).usage(VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        long buffer = objects.create("vkCreateBuffer", driver.vkCreateBuffer, driver.vkDestroyBuffer, info);

        long needs = arena.allocate(VkMemoryRequirements.SIZEOF);
        VK10.nvkGetBufferMemoryRequirements(device, buffer, needs);
        info = arena.struct(VkMemoryAllocateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
        VkMemoryAllocateInfo.nallocationSize(info, VkMemoryRequirements.nsize(needs));
        VkMemoryAllocateInfo.nmemoryTypeIndex(info, memoryType(VkMemoryRequirements.nmemoryTypeBits(needs)));
        if (driver.VK_EXT_memory_priority) {
            int type = EXTMemoryPriority.VK_STRUCTURE_TYPE_MEMORY_PRIORITY_ALLOCATE_INFO_EXT;
            long priority = arena.chain(info, VkMemoryPriorityAllocateInfoEXT.SIZEOF, type);
            VkMemoryPriorityAllocateInfoEXT.npriority(priority, DEFAULT_PRIORITY);
        }
        long memory = objects.create("vkAllocateMemory", driver.vkAllocateMemory, driver.vkFreeMemory, info);

        check("vkBindBufferMemory", VK10.vkBindBufferMemory(device, buffer, memory, 0));
        long out = arena.allocate(Long.BYTES);
        check("vkMapMemory", VK10.nvkMapMemory(device, memory, 0, VK10.VK_WHOLE_SIZE, 0, out));
        block.buffer = buffer;
        block.mapped = Native.element(out, 0);
        block.size = size;
        block.used = 0;
    }

    /** Prefers a cached memory type, because the CPU reads every word. */
    private int memoryType(int allowed) {
        int found = -1;
        for (Hardware.MemoryType type : Hardware.memoryTypes(device.getPhysicalDevice())) {
            if ((allowed & 1 << type.index()) != 0 && type.has(REQUIRED) && (type.flags() & ~ALLOWED) == 0) {
                if (type.has(VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT)) {
                    return type.index();
                }
                found = found < 0 ? type.index() : found;
            }
        }
        if (found < 0) {
            throw new GpuException("the search for host-visible memory", VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY);
        }
        return found;
    }
}
