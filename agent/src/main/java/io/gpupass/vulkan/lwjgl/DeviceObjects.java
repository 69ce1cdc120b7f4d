package io.gpupass.vulkan.lwjgl;

import io.gpupass.memory.Handles;
import io.gpupass.memory.ObjectKind;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.EXTMemoryBudget;
import org.lwjgl.vulkan.KHRGetPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VkBindBufferMemoryInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryBudgetPropertiesEXT;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties2;

/** The objects of one of the host's devices, and the driver's figures for its memory. Any thread may call. */
final class DeviceObjects {
    /** So many of VMA's latest buffers and images can be found by their Vulkan handles, to be named. */
    private static final int RECENT = 4096;

    private static final long DISJOINT = 1;

    final Handles handles;

    /** VMA knows only the device's handle, so this is null after a late attach, until the host makes a Vulkan call. */
    private volatile @Nullable VkDevice vk;

    // These have a bit for each index.
    private int hostTypes;
    private int deviceHeaps;

    private boolean reportsBudget;

    // This object's lock guards the ring of recent buffers and images, each with its allocation.
    private final long[] recentHandles = new long[RECENT];
    private final long[] recentAllocations = new long[RECENT];
    private int next;

    DeviceObjects(Handles handles) {
        this.handles = handles;
    }

    boolean reportsBudgetOf(VkPhysicalDevice physical) {
        VkDevice device = vk;
        return device != null && reportsBudget && device.getPhysicalDevice().address() == physical.address();
    }

    /** The budget is a property of the physical device, so its extension need not be enabled. */
    void describe(VkDevice device, boolean mayReportBudget) {
        VkPhysicalDevice physical = device.getPhysicalDevice();
        for (Hardware.MemoryType type : Hardware.memoryTypes(physical)) {
            if (isHost(type.flags())) {
                hostTypes |= 1 << type.index();
            } else {
                deviceHeaps |= 1 << type.heap();
            }
        }
        reportsBudget = mayReportBudget
                && new Hardware(physical, false).mayEnable(EXTMemoryBudget.VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
        vk = device;
        readBudgetIfDue();
    }

    static boolean isHost(int propertyFlags) {
        return (propertyFlags & VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) == 0;
    }

    /** The struct for an image has the same layout as that for a buffer. */
    void boundMany(long objectType, long count, long infos) {
        for (long i = 0; i < count; i++) {
            VkBindBufferMemoryInfo info = VkBindBufferMemoryInfo.create(infos + i * VkBindBufferMemoryInfo.SIZEOF);
            bound(objectType, info.buffer(), ObjectKind.MEMORY, info.memory());
        }
    }

    void destroyed(long objectType, long handle) {
        ObjectKind kind = kindOf(objectType);
        if (kind != null) {
            handles.freed(kind, handle);
        }
    }

    void created(long objectType, long handle, long info) {
        ObjectKind kind = kindOf(objectType);
        if (kind == ObjectKind.MEMORY) {
            boolean isHost = (hostTypes >>> VkMemoryAllocateInfo.nmemoryTypeIndex(info) & 1) != 0;
            handles.made(kind, handle, VkMemoryAllocateInfo.nallocationSize(info), isHost);
        } else if (kind != null) {
            handles.made(kind, handle, 0, false);
        }
        // An image whose planes are bound one by one has no size as a whole, and it is an error to ask for it.
        if (kind == ObjectKind.IMAGE && (VkImageCreateInfo.nflags(info) & VK11.VK_IMAGE_CREATE_DISJOINT_BIT) != 0) {
            handles.resized(kind, handle, 0, DISJOINT);
        }
    }

    void bound(long objectType, long handle, ObjectKind blockKind, long block) {
        ObjectKind kind = objectType == VK10.VK_OBJECT_TYPE_IMAGE ? ObjectKind.IMAGE : ObjectKind.BUFFER;
        VkDevice device = vk;
        if (device == null
                || handles.bytes(kind, handle) < 0
                || handles.detail(kind, handle) == DISJOINT
                || handles.bytes(blockKind, block) < 0) {
            return;
        }
        try (Arena arena = new Arena()) {
            long needs = arena.allocate(VkMemoryRequirements.SIZEOF);
            if (kind == ObjectKind.BUFFER) {
                VK10.nvkGetBufferMemoryRequirements(device, handle, needs);
            } else {
                VK10.nvkGetImageMemoryRequirements(device, handle, needs);
            }
            handles.placed(kind, handle, VkMemoryRequirements.nsize(needs), blockKind, block);
        }
    }

    synchronized void madeByVma(long handle, long allocation) {
        recentHandles[next] = handle;
        recentAllocations[next] = allocation;
        next = (next + 1) % RECENT;
    }

    void named(long objectType, long handle, long text) {
        ObjectKind kind = kindOf(objectType);
        if (kind != null) {
            handles.named(
                    kind, handles.bytes(kind, handle) >= 0 ? handle : allocationOf(handle), Native.TEXT.decode(text));
        }
    }

    void readBudgetIfDue() {
        VkDevice device = vk;
        if (device == null || !reportsBudget || !handles.isBudgetDue()) {
            return;
        }
        VkPhysicalDevice physical = device.getPhysicalDevice();
        try (Arena arena = new Arena()) {
            int type = VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2;
            long all = arena.struct(VkPhysicalDeviceMemoryProperties2.SIZEOF, type);
            type = EXTMemoryBudget.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT;
            long heaps = arena.chain(all, VkPhysicalDeviceMemoryBudgetPropertiesEXT.SIZEOF, type);
            if (physical.getCapabilities().VK_KHR_get_physical_device_properties2) {
                KHRGetPhysicalDeviceProperties2.nvkGetPhysicalDeviceMemoryProperties2KHR(physical, all);
            } else {
                VK11.nvkGetPhysicalDeviceMemoryProperties2(physical, all);
            }
            handles.budget(
                    sum(heaps + VkPhysicalDeviceMemoryBudgetPropertiesEXT.HEAPBUDGET),
                    sum(heaps + VkPhysicalDeviceMemoryBudgetPropertiesEXT.HEAPUSAGE));
        }
    }

    private long sum(long byHeap) {
        long bytes = 0;
        for (int i = 0; i < VK10.VK_MAX_MEMORY_HEAPS; i++) {
            bytes += (deviceHeaps >>> i & 1) * Native.element(byHeap, i);
        }
        return bytes;
    }

    private synchronized long allocationOf(long handle) {
        for (int age = 1; age <= RECENT; age++) {
            int index = Math.floorMod(next - age, RECENT);
            if (recentHandles[index] == handle) {
                return recentAllocations[index];
            }
        }
        return 0;
    }

    static @Nullable ObjectKind kindOf(long objectType) {
        return switch ((int) objectType) {
            case VK10.VK_OBJECT_TYPE_DEVICE_MEMORY -> ObjectKind.MEMORY;
            case VK10.VK_OBJECT_TYPE_BUFFER -> ObjectKind.BUFFER;
            case VK10.VK_OBJECT_TYPE_IMAGE -> ObjectKind.IMAGE;
            case VK10.VK_OBJECT_TYPE_BUFFER_VIEW -> ObjectKind.BUFFER_VIEW;
            case VK10.VK_OBJECT_TYPE_IMAGE_VIEW -> ObjectKind.IMAGE_VIEW;
            case VK10.VK_OBJECT_TYPE_FRAMEBUFFER -> ObjectKind.FRAMEBUFFER;
            case VK10.VK_OBJECT_TYPE_PIPELINE -> ObjectKind.PIPELINE;
            case VK10.VK_OBJECT_TYPE_COMMAND_POOL -> ObjectKind.COMMAND_POOL;
            case VK10.VK_OBJECT_TYPE_DESCRIPTOR_POOL -> ObjectKind.DESCRIPTOR_POOL;
            case VK10.VK_OBJECT_TYPE_QUERY_POOL -> ObjectKind.QUERY_POOL;
            default -> null;
        };
    }
}
