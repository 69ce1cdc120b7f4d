package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Scope.check;
import static org.lwjgl.vulkan.VK10.*;

import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** Makes buffers and gives images their memory. */
record Memory(VkDevice vk, Scope scope) {
    private static final int MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    record Mapped(long buffer, long address) {}

    void bindImage(long image) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var needs = VkMemoryRequirements.malloc(stack);
            vkGetImageMemoryRequirements(vk, image, needs);
            check(vkBindImageMemory(vk, image, allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
        }
    }

    long storageBuffer(long bytes) {
        long buffer = buffer(bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        bindBuffer(buffer, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        return buffer;
    }

    Mapped readbackBuffer(long bytes) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            long buffer = buffer(bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
            long memory = bindBuffer(buffer, MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
            PointerBuffer address = stack.mallocPointer(1);
            check(vkMapMemory(vk, memory, 0, VK_WHOLE_SIZE, 0, address));
            return new Mapped(buffer, address.get(0));
        }
    }

    private long buffer(long bytes, int usage) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var info =
                    VkBufferCreateInfo.calloc(stack).sType$Default().size(bytes).usage(usage);
            return scope.create(out -> vkCreateBuffer(vk, info, null, out), it -> vkDestroyBuffer(vk, it, null));
        }
    }

    private long bindBuffer(long buffer, int required, int preferred) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var needs = VkMemoryRequirements.malloc(stack);
            vkGetBufferMemoryRequirements(vk, buffer, needs);
            long memory = allocate(needs, required, preferred);
            check(vkBindBufferMemory(vk, buffer, memory, 0));
            return memory;
        }
    }

    private long allocate(VkMemoryRequirements needs, int required, int preferred) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var types = VkPhysicalDeviceMemoryProperties.malloc(stack);
            vkGetPhysicalDeviceMemoryProperties(vk.getPhysicalDevice(), types);
            int type = type(types, needs, required | preferred)
                    .orElseGet(() -> type(types, needs, required).orElseThrow());
            var info = VkMemoryAllocateInfo.calloc(stack)
                    .sType$Default()
                    .allocationSize(needs.size())
                    .memoryTypeIndex(type);
            return scope.create(out -> vkAllocateMemory(vk, info, null, out), it -> vkFreeMemory(vk, it, null));
        }
    }

    private static OptionalInt type(VkPhysicalDeviceMemoryProperties types, VkMemoryRequirements needs, int flags) {
        return IntStream.range(0, types.memoryTypeCount())
                .filter(i -> (needs.memoryTypeBits() & (1 << i)) != 0)
                .filter(i -> (types.memoryTypes(i).propertyFlags() & flags) == flags)
                .findFirst();
    }
}
