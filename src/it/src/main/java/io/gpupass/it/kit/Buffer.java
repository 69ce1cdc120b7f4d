package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.system.MemoryUtil.memByteBuffer;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkMemoryAllocateFlagsInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;

/** A buffer for storage, transfers and indirect commands, shared by all families. It is mapped and zeroed. */
public record Buffer(long handle, ByteBuffer bytes) {
    private static final int USAGE = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
            | VK_BUFFER_USAGE_TRANSFER_SRC_BIT
            | VK_BUFFER_USAGE_TRANSFER_DST_BIT
            | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    private static final int MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    public static Buffer create(Device device, int sizeBytes) {
        return create(device, sizeBytes, 0);
    }

    public static Buffer create(Device device, int sizeBytes, int moreUsage) {
        return create(device, sizeBytes, USAGE | moreUsage, true);
    }

    /** A buffer in the GPU's own memory. It is not mapped, so its {@code bytes} are empty. */
    public static Buffer local(Device device, int sizeBytes) {
        return create(device, sizeBytes, USAGE, false);
    }

    /** A mapped buffer that can only be copied into. */
    public static Buffer readBack(Device device, int sizeBytes) {
        return create(device, sizeBytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, true);
    }

    private static Buffer create(Device device, int sizeBytes, int usage, boolean map) {
        VkDevice vk = device.vk();
        try (MemoryStack stack = stackPush()) {
            VkBufferCreateInfo info = VkBufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .size(sizeBytes)
                    .usage(usage);
            int[] families = device.families().stream().mapToInt(Family::index).toArray();
            if (families.length > 1) {
                info.sharingMode(VK_SHARING_MODE_CONCURRENT)
                        .queueFamilyIndexCount(families.length)
                        .pQueueFamilyIndices(stack.ints(families));
            }
            long handle = Vk.create(out -> vkCreateBuffer(vk, info, null, out));
            VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
            vkGetBufferMemoryRequirements(vk, handle, needs);
            long next = (usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) == 0
                    ? 0
                    : VkMemoryAllocateFlagsInfo.calloc(stack)
                            .sType$Default()
                            .flags(VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT)
                            .address();
            long memory = device.allocate(needs, map ? MAPPED : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, next);
            device.own(handle, it -> vkDestroyBuffer(vk, it, null));
            check(vkBindBufferMemory(vk, handle, memory, 0));
            if (!map) {
                return new Buffer(handle, ByteBuffer.allocate(0));
            }
            PointerBuffer mapped = stack.mallocPointer(1);
            check(vkMapMemory(vk, memory, 0, VK_WHOLE_SIZE, 0, mapped));
            MemoryUtil.memSet(mapped.get(0), 0, sizeBytes);
            return new Buffer(handle, memByteBuffer(mapped.get(0), sizeBytes));
        }
    }
}
