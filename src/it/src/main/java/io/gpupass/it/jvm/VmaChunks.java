package io.gpupass.it.jvm;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.VMA_MEMORY_USAGE_AUTO;
import static org.lwjgl.util.vma.Vma.vmaCreateAllocator;
import static org.lwjgl.util.vma.Vma.vmaCreateBuffer;
import static org.lwjgl.util.vma.Vma.vmaDestroyAllocator;
import static org.lwjgl.util.vma.Vma.vmaDestroyBuffer;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.ArrayDeque;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.VkBufferCreateInfo;

/**
 * A Vulkan game that gets all its buffers from VMA through one helper: a large one at the start, a scratch buffer in
 * each frame, and a chunk in each frame, of which it keeps the last 200. Its arguments are {@code leak}, to keep them
 * all, or {@code tidy}; and the frames.
 */
public final class VmaChunks {
    public static final int CHUNK_BYTES = 4_096;
    public static final int RESERVE_BYTES = 1 << 24;
    public static final int CACHED_CHUNKS = 200;

    private record Allocated(long buffer, long allocation) {}

    private final long allocator;
    private final ArrayDeque<Allocated> chunks = new ArrayDeque<>();

    private VmaChunks(long allocator) {
        this.allocator = allocator;
    }

    public static void main(String[] args) {
        try (Device device = Setup.vulkan13().open()) {
            VmaChunks game = new VmaChunks(allocator(device));
            Scene scene = Scene.create(device);
            Allocated reserve = game.buffer(RESERVE_BYTES);
            new Frames(device, 2).run(Integer.parseInt(args[1]), commands -> {
                game.free(game.buffer(1 << 16));
                game.loadChunk(args[0].equals("leak"));
                scene.draw(commands, "world");
            });
            Jmx.scenario("end", Integer.parseInt(args[1]));
            Facts.print("drawn", true);
            Facts.awaitTest();
            game.chunks.forEach(game::free);
            game.free(reserve);
        }
    }

    private void loadChunk(boolean leaks) {
        if (!leaks && chunks.size() == CACHED_CHUNKS) {
            free(chunks.remove());
        }
        chunks.add(buffer(CHUNK_BYTES));
        Facts.printLineAbove("line");
    }

    private Allocated buffer(int bytes) {
        try (MemoryStack stack = stackPush()) {
            var info = VkBufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .size(bytes)
                    .usage(VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
            var memory = VmaAllocationCreateInfo.calloc(stack).usage(VMA_MEMORY_USAGE_AUTO);
            PointerBuffer allocation = stack.mallocPointer(1);
            long buffer = Vk.create(handle -> vmaCreateBuffer(allocator, info, memory, handle, allocation, null));
            return new Allocated(buffer, allocation.get(0));
        }
    }

    private void free(Allocated allocated) {
        vmaDestroyBuffer(allocator, allocated.buffer(), allocated.allocation());
    }

    static long allocator(Device device) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            check(vmaCreateAllocator(
                    VmaAllocatorCreateInfo.calloc(stack)
                            .instance(device.instance().vk())
                            .physicalDevice(device.instance().physical())
                            .device(device.vk())
                            .pVulkanFunctions(VmaVulkanFunctions.calloc(stack)
                                    .set(device.instance().vk(), device.vk())),
                    out));
            return device.own(out.get(0), it -> vmaDestroyAllocator(it));
        }
    }
}
