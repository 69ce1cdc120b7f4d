package io.gpupass.vulkan.lwjgl;

import static org.lwjgl.system.MemoryUtil.memPutInt;

import io.gpupass.vulkan.driver.GpuException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDevice;

/** Creates the agent's Vulkan objects, and destroys them all in the end. */
final class OwnObjects {
    /** The types are destroyed in this order, because the validation layer warns of memory that is freed before its buffer. */
    enum Type {
        QUERY_POOL("vkCreateQueryPool"),
        COMMAND_POOL("vkCreateCommandPool"),
        BUFFER("vkCreateBuffer"),
        MEMORY("vkAllocateMemory"),
        EVENT("vkCreateEvent"),
        FENCE("vkCreateFence");

        private final String call;

        Type(String call) {
            this.call = call;
        }
    }

    private record Made(Type type, long handle) {}

    private final VkDevice device;
    private final List<Made> made = new ArrayList<>();

    OwnObjects(VkDevice device) {
        this.device = device;
    }

    static void check(String call, int result) {
        if (result < 0) {
            throw new GpuException(call, result);
        }
    }

    static long struct(Arena arena, int bytes, int type) {
        long struct = arena.allocate(bytes);
        memPutInt(struct, type);
        return struct;
    }

    synchronized long create(Type type, long info, Arena arena) {
        long out = arena.allocate(Long.BYTES);
        int result = switch (type) {
            case QUERY_POOL -> VK10.nvkCreateQueryPool(device, info, 0, out);
            case COMMAND_POOL -> VK10.nvkCreateCommandPool(device, info, 0, out);
            case BUFFER -> VK10.nvkCreateBuffer(device, info, 0, out);
            case MEMORY -> VK10.nvkAllocateMemory(device, info, 0, out);
            case EVENT -> VK10.nvkCreateEvent(device, info, 0, out);
            case FENCE -> VK10.nvkCreateFence(device, info, 0, out);
        };
        check(type.call, result);
        long handle = Native.longAt(out, 0);
        made.add(new Made(type, handle));
        return handle;
    }

    synchronized void destroyAll() {
        made.sort(Comparator.comparing(Made::type));
        for (Made object : made) {
            switch (object.type) {
                case QUERY_POOL -> VK10.nvkDestroyQueryPool(device, object.handle, 0);
                case COMMAND_POOL -> VK10.nvkDestroyCommandPool(device, object.handle, 0);
                case BUFFER -> VK10.nvkDestroyBuffer(device, object.handle, 0);
                case MEMORY -> VK10.nvkFreeMemory(device, object.handle, 0);
                case EVENT -> VK10.nvkDestroyEvent(device, object.handle, 0);
                case FENCE -> VK10.nvkDestroyFence(device, object.handle, 0);
            }
        }
        made.clear();
    }
}
