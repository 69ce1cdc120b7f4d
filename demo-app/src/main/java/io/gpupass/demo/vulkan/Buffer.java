package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;

/** A buffer with memory of its own. */
public record Buffer(long handle, long memory, int sizeBytes) {
    private static final int MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

    /** A buffer that the host can reach, for as long as its scope lives. */
    public record Mapped(long handle, ByteBuffer bytes) {}

    public static Buffer onDevice(Scope scope, int sizeBytes, int usage) {
        return create(scope, sizeBytes, usage, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    }

    /** For the host to write and the GPU to read. */
    public static Mapped upload(Scope scope, int sizeBytes, int usage) {
        return create(scope, sizeBytes, usage, MAPPABLE, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)
                .map(scope);
    }

    /** For the GPU to copy into and the host to read. */
    public static Mapped readback(Scope scope, int sizeBytes) {
        return create(scope, sizeBytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                .map(scope);
    }

    private static Buffer create(Scope scope, int sizeBytes, int usage, int requiredFlags, int preferredFlags) {
        try (MemoryStack stack = stackPush()) {
            var info = VkBufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .size(sizeBytes)
                    .usage(usage);
            long handle = scope.create(
                    "a buffer", (device, out) -> vkCreateBuffer(device, info, null, out), VK10::vkDestroyBuffer);
            var needs = VkMemoryRequirements.malloc(stack);
            vkGetBufferMemoryRequirements(scope.gpu().device(), handle, needs);
            long memory = Memory.allocate(scope, needs, requiredFlags, preferredFlags);
            check(vkBindBufferMemory(scope.gpu().device(), handle, memory, 0), "bind a buffer");
            return new Buffer(handle, memory, sizeBytes);
        }
    }

    private Mapped map(Scope scope) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer address = stack.mallocPointer(1);
            check(vkMapMemory(scope.gpu().device(), memory, 0, sizeBytes, 0, address), "map a buffer");
            return new Mapped(handle, address.getByteBuffer(0, sizeBytes));
        }
    }
}
