package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkDevice;

/** Owns Vulkan objects that die together, and destroys them in the reverse order of their creation. */
public final class Scope implements AutoCloseable {
    /** A {@code vkCreateX} call. */
    public interface Creator {
        int create(VkDevice device, LongBuffer handle);
    }

    /** A {@code vkDestroyX} function. */
    public interface Destroyer {
        void destroy(VkDevice device, long handle, @Nullable VkAllocationCallbacks allocator);
    }

    private final Gpu gpu;
    private final Deque<Runnable> cleanups = new ArrayDeque<>();

    public Scope(Gpu gpu) {
        this.gpu = gpu;
    }

    public Gpu gpu() {
        return gpu;
    }

    public long create(String what, Creator creator, Destroyer destroyer) {
        try (MemoryStack stack = stackPush()) {
            LongBuffer result = stack.mallocLong(1);
            check(creator.create(gpu.device(), result), "create " + what);
            long handle = result.get(0);
            cleanups.push(() -> destroyer.destroy(gpu.device(), handle, null));
            return handle;
        }
    }

    /** Waits for the GPU, then destroys all. The scope can be filled again afterwards. */
    @Override
    public void close() {
        vkDeviceWaitIdle(gpu.device());
        destroyNow();
    }

    /** For objects that the GPU has never used. */
    public void destroyNow() {
        while (!cleanups.isEmpty()) {
            cleanups.pop().run();
        }
    }
}
