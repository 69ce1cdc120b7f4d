package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.OwnObjects.check;
import static io.gpupass.vulkan.lwjgl.OwnObjects.struct;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.Readback;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTMemoryPriority;
import org.lwjgl.vulkan.VK10;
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
import org.lwjgl.vulkan.VkMemoryType;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;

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

    private final VkDevice device;
    private final OwnObjects objects;
    private final boolean events;
    private final LwjglReadback.Common common;
    private final Map<Integer, Block> blocks = new HashMap<>();

    Readbacks(VkDevice device, OwnObjects objects, Arena memory, boolean events) {
        this.device = device;
        this.objects = objects;
        this.events = events;
        long beginInfo =
                struct(memory, VkCommandBufferBeginInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
        memPutInt(beginInfo + VkCommandBufferBeginInfo.FLAGS, VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        long hostBarrier = struct(memory, VkMemoryBarrier.SIZEOF, VK10.VK_STRUCTURE_TYPE_MEMORY_BARRIER);
        memPutInt(hostBarrier + VkMemoryBarrier.SRCACCESSMASK, VK10.VK_ACCESS_TRANSFER_WRITE_BIT);
        memPutInt(hostBarrier + VkMemoryBarrier.DSTACCESSMASK, VK10.VK_ACCESS_HOST_READ_BIT);
        common = new LwjglReadback.Common(
                beginInfo, hostBarrier, new Hardware(device.getPhysicalDevice(), false).isNvidia());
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
            long eventInfo = struct(arena, VkEventCreateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_EVENT_CREATE_INFO);
            long event = events ? objects.create(OwnObjects.Type.EVENT, eventInfo, arena) : 0;
            block.used += bytes;
            long offset = block.used - bytes;
            return new LwjglReadback(commands, common, event, block.buffer, offset, block.mapped + offset);
        }
    }

    private long createCommandPool(int family, Arena arena) {
        long info = struct(arena, VkCommandPoolCreateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
        memPutInt(info + VkCommandPoolCreateInfo.FLAGS, VK10.VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT);
        memPutInt(info + VkCommandPoolCreateInfo.QUEUEFAMILYINDEX, family);
        return objects.create(OwnObjects.Type.COMMAND_POOL, info, arena);
    }

    private VkCommandBuffer allocate(long pool, Arena arena) {
        long info =
                struct(arena, VkCommandBufferAllocateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
        memPutLong(info + VkCommandBufferAllocateInfo.COMMANDPOOL, pool);
        memPutInt(info + VkCommandBufferAllocateInfo.COMMANDBUFFERCOUNT, 1);
        long out = arena.allocate(Long.BYTES);
        check("vkAllocateCommandBuffers", VK10.nvkAllocateCommandBuffers(device, info, out));
        return new VkCommandBuffer(Native.longAt(out, 0), device);
    }

    private void addBlock(Block block, long size, Arena arena) {
        long bufferInfo = struct(arena, VkBufferCreateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
        memPutLong(bufferInfo + VkBufferCreateInfo.SIZE, size);
        memPutInt(bufferInfo + VkBufferCreateInfo.USAGE, VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        long buffer = objects.create(OwnObjects.Type.BUFFER, bufferInfo, arena);
        long needs = arena.allocate(VkMemoryRequirements.SIZEOF);
        VK10.nvkGetBufferMemoryRequirements(device, buffer, needs);

        long memoryInfo = struct(arena, VkMemoryAllocateInfo.SIZEOF, VK10.VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
        memPutLong(memoryInfo + VkMemoryAllocateInfo.ALLOCATIONSIZE, VkMemoryRequirements.nsize(needs));
        int type = memoryType(VkMemoryRequirements.nmemoryTypeBits(needs), arena);
        memPutInt(memoryInfo + VkMemoryAllocateInfo.MEMORYTYPEINDEX, type);
        if (device.getCapabilities().VK_EXT_memory_priority) {
            long priority = struct(
                    arena,
                    VkMemoryPriorityAllocateInfoEXT.SIZEOF,
                    EXTMemoryPriority.VK_STRUCTURE_TYPE_MEMORY_PRIORITY_ALLOCATE_INFO_EXT);
            MemoryUtil.memPutFloat(priority + VkMemoryPriorityAllocateInfoEXT.PRIORITY, DEFAULT_PRIORITY);
            memPutLong(memoryInfo + Layout.BASE_IN_STRUCTURE__P_NEXT, priority);
        }
        long memory = objects.create(OwnObjects.Type.MEMORY, memoryInfo, arena);
        check("vkBindBufferMemory", VK10.vkBindBufferMemory(device, buffer, memory, 0));
        long out = arena.allocate(Long.BYTES);
        check("vkMapMemory", VK10.nvkMapMemory(device, memory, 0, VK10.VK_WHOLE_SIZE, 0, out));

        block.buffer = buffer;
        block.mapped = Native.longAt(out, 0);
        block.size = size;
        block.used = 0;
    }

    /** Prefers a cached memory type, because the CPU reads every word. */
    private int memoryType(int allowed, Arena arena) {
        long properties = arena.allocate(VkPhysicalDeviceMemoryProperties.SIZEOF);
        VK10.nvkGetPhysicalDeviceMemoryProperties(device.getPhysicalDevice(), properties);
        int found = -1;
        for (int i = 0; i < VkPhysicalDeviceMemoryProperties.nmemoryTypeCount(properties); i++) {
            int flags = VkMemoryType.npropertyFlags(
                    properties + VkPhysicalDeviceMemoryProperties.MEMORYTYPES + (long) i * VkMemoryType.SIZEOF);
            if ((allowed & 1 << i) != 0 && (flags & REQUIRED) == REQUIRED && (flags & ~ALLOWED) == 0) {
                if ((flags & VK10.VK_MEMORY_PROPERTY_HOST_CACHED_BIT) != 0) {
                    return i;
                }
                found = found < 0 ? i : found;
            }
        }
        if (found < 0) {
            throw new GpuException("the search for host-visible memory", VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY);
        }
        return found;
    }
}
