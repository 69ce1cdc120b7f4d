package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.memory.ObjectKind;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.VulkanApi;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;

/**
 * Decodes VMA's calls for {@code memory=on}. A buffer or an image that is made together with its allocation is one
 * object, and is known by the allocation's handle: its bytes live until that is freed, whichever call destroys the rest.
 * VMA calls the driver unseen, so no byte counts twice.
 */
final class VmaCalls {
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

    private VmaCalls() {}

    /** Call before one of the calls that destroy, and after any other that has succeeded. */
    static void follow(
            MemoryDevices devices, Call call, @Nullable Object self, long a, long allocator, long c, long d) {
        DeviceObjects device = devices.ofAllocators.get(allocator);
        if (device == null || call == Call.VMA_CREATE_ALLOCATOR) {
            long handle = call == Call.VMA_CREATE_ALLOCATOR ? longAt(a, ALLOCATOR_INFO__DEVICE) : deviceOf(allocator);
            if (handle == 0) {
                return;
            }
            device = devices.at(handle);
            devices.ofAllocators.put(allocator, device);
        }
        ObjectKind kind = Objects.requireNonNullElse(DeviceObjects.kindOf(a), ObjectKind.ALLOCATION);
        switch (call) {
            case VMA_CREATE -> made(device, kind, allocator, c, d);
            case VMA_BIND -> device.bound(a, d, ObjectKind.ALLOCATION, c);
            case VMA_NAME -> {
                for (ObjectKind owner : OWNERS) {
                    device.handles.named(owner, c, Native.TEXT.decode(a));
                }
            }
            case VMA_DESTROY_BUFFER -> destroyed(device, ObjectKind.BUFFER, a, c);
            case VMA_DESTROY_IMAGE -> destroyed(device, ObjectKind.IMAGE, a, c);
            case VMA_ALLOCATE_PAGES, VMA_FREE_PAGES -> {
                boolean frees = call == Call.VMA_FREE_PAGES;
                PointerBuffer pages = self instanceof Object[] objects ? (PointerBuffer) objects[frees ? 0 : 2] : null;
                for (int i = 0; i < (pages != null ? pages.remaining() : a); i++) {
                    long allocation = Native.element(pages != null ? pages.address() : c, i);
                    if (frees) {
                        destroyed(device, ObjectKind.BUFFER, 0, allocation);
                    } else {
                        made(device, ObjectKind.ALLOCATION, allocator, allocation, 0);
                    }
                }
            }
            default -> {}
        }
    }

    /** Returns the device of an allocator that is older than the agent, or zero. */
    private static long deviceOf(long allocator) {
        try (Arena arena = new Arena()) {
            long info = arena.allocate(INFO_BYTES);
            call(allocator == 0 ? null : ALLOCATOR_INFO, allocator, info);
            return longAt(info, ALLOCATOR_INFO__DEVICE);
        }
    }

    /** The allocation is zero for a buffer or an image that aliases another's memory, and so has no bytes of its own. */
    private static void made(DeviceObjects device, ObjectKind kind, long allocator, long allocation, long handle) {
        if (allocation == 0) {
            device.handles.made(kind, handle, 0, false);
            return;
        }
        try (Arena arena = new Arena()) {
            long info = arena.allocate(INFO_BYTES);
            call(ALLOCATION_INFO, allocator, allocation, info);
            long bytes = longAt(info, ALLOCATION_INFO__SIZE);
            call(TYPE_FLAGS, allocator, intAt(info, ALLOCATION_INFO__MEMORY_TYPE), info);
            device.handles.made(kind, allocation, bytes, DeviceObjects.isHost(intAt(info, 0)));
        }
        device.madeByVma(handle, allocation);
    }

    /** Either handle may be zero. */
    private static void destroyed(DeviceObjects device, ObjectKind kind, long handle, long allocation) {
        device.handles.freed(kind, handle);
        for (ObjectKind owner : OWNERS) {
            device.handles.freed(owner, allocation);
        }
    }

    private static @Nullable Method find(String name, Class<?>... parameters) {
        try {
            return Class.forName(VulkanApi.VMA_CLASS).getMethod(name, parameters);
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
            throw new LinkageError(VulkanApi.VMA_CLASS, e);
        }
    }
}
