package io.gpupass.vulkan.lwjgl;

import io.gpupass.memory.ObjectKind;
import io.gpupass.vulkan.memory.VulkanMemoryApi;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one of VMA's allocators. A buffer or an image that is made together with its allocation is one object,
 * and is known by the allocation's handle: its bytes live until that is freed, whichever call destroys the rest.
 */
final class VmaObjects {
    // VmaAllocatorCreateInfo and VmaAllocatorInfo have the device in the same place.
    private static final int ALLOCATOR_INFO__DEVICE = 16;
    private static final int ALLOCATION_INFO__MEMORY_TYPE = 0;
    private static final int ALLOCATION_INFO__SIZE = 24;

    /** Room for either of the structs that VMA is asked to fill. */
    private static final int INFO_BYTES = 128;

    private static final List<ObjectKind> OWNERS = List.of(ObjectKind.BUFFER, ObjectKind.IMAGE, ObjectKind.ALLOCATION);

    // VMA is found by name, since most programs do not have it. The first came with VMA 3.
    private static final @Nullable Method ALLOCATOR_INFO = find("nvmaGetAllocatorInfo", long.class, long.class);
    private static final @Nullable Method ALLOCATION_INFO =
            find("nvmaGetAllocationInfo", long.class, long.class, long.class);
    private static final @Nullable Method TYPE_FLAGS =
            find("nvmaGetMemoryTypeProperties", long.class, int.class, long.class);

    final DeviceObjects device;
    private final long allocator;

    VmaObjects(long allocator, DeviceObjects device) {
        this.allocator = allocator;
        this.device = device;
    }

    /** Returns an allocator's device, or zero. {@code createInfo} is zero if the allocator is older than the agent. */
    static long deviceOf(long allocator, long createInfo) {
        if (createInfo != 0 || allocator == 0) {
            return Native.longAt(createInfo, ALLOCATOR_INFO__DEVICE);
        }
        try (Arena arena = new Arena()) {
            long info = arena.allocate(INFO_BYTES);
            call(ALLOCATOR_INFO, allocator, info);
            return Native.longAt(info, ALLOCATOR_INFO__DEVICE);
        }
    }

    /** The allocation is zero for a buffer or an image that aliases another's memory, and so has no bytes of its own. */
    void made(ObjectKind kind, long allocation, long handle) {
        if (allocation == 0) {
            device.handles.made(kind, handle, 0, false);
            return;
        }
        try (Arena arena = new Arena()) {
            long info = arena.allocate(INFO_BYTES);
            call(ALLOCATION_INFO, allocator, allocation, info);
            long bytes = Native.longAt(info, ALLOCATION_INFO__SIZE);
            call(TYPE_FLAGS, allocator, Native.intAt(info, ALLOCATION_INFO__MEMORY_TYPE), info);
            device.handles.made(kind, allocation, bytes, DeviceObjects.isHost(Native.intAt(info, 0)));
        }
        device.madeByVma(handle, allocation);
    }

    void named(long allocation, String name) {
        for (ObjectKind owner : OWNERS) {
            device.handles.named(owner, allocation, name);
        }
    }

    /** Either handle may be zero. */
    void destroyed(ObjectKind kind, long handle, long allocation) {
        device.handles.freed(kind, handle);
        for (ObjectKind owner : OWNERS) {
            device.handles.freed(owner, allocation);
        }
    }

    private static @Nullable Method find(String name, Class<?>... parameters) {
        try {
            return Class.forName(VulkanMemoryApi.VMA).getMethod(name, parameters);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    private static void call(@Nullable Method function, Object... arguments) {
        try {
            if (function != null) {
                function.invoke(null, arguments);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(VulkanMemoryApi.VMA, e);
        }
    }
}
