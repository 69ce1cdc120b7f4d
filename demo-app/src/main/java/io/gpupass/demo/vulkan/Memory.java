package io.gpupass.demo.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.util.stream.IntStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;

/** Allocates device memory, one block for each resource: the demo has few. */
final class Memory {
    private Memory() {}

    static long allocate(Scope scope, VkMemoryRequirements needs, int requiredFlags, int preferredFlags) {
        try (MemoryStack stack = stackPush()) {
            var memory = VkPhysicalDeviceMemoryProperties.malloc(stack);
            vkGetPhysicalDeviceMemoryProperties(scope.gpu().adapter().handle(), memory);
            int type = IntStream.concat(
                            types(memory, needs, requiredFlags | preferredFlags), types(memory, needs, requiredFlags))
                    .findFirst()
                    .orElseThrow(() -> new Failure("the device has no suitable memory type"));
            var info = VkMemoryAllocateInfo.calloc(stack)
                    .sType$Default()
                    .allocationSize(needs.size())
                    .memoryTypeIndex(type);
            return scope.create(
                    "a block of " + needs.size() + " bytes",
                    (device, out) -> vkAllocateMemory(device, info, null, out),
                    VK10::vkFreeMemory);
        }
    }

    private static IntStream types(VkPhysicalDeviceMemoryProperties memory, VkMemoryRequirements needs, int flags) {
        return IntStream.range(0, memory.memoryTypeCount())
                .filter(i -> (needs.memoryTypeBits() & (1 << i)) != 0)
                .filter(i -> (memory.memoryTypes(i).propertyFlags() & flags) == flags);
    }
}
