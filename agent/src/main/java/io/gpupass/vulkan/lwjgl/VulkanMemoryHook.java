package io.gpupass.vulkan.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.memory.LiveObjects;
import io.gpupass.memory.ObjectKind;
import io.gpupass.support.LongMap;
import io.gpupass.vulkan.memory.VulkanMemoryCall;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.CustomBuffer;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkQueue;

/** Receives the host's calls of Vulkan and VMA for {@code memory=on}. The woven code keeps whatever it throws from the host. */
public final class VulkanMemoryHook extends Hook {
    private static final VulkanMemoryCall[] CALLS = VulkanMemoryCall.values();
    private static final ObjectKind[] KINDS = ObjectKind.values();

    /** The hook that times Vulkan has its own copy of this class, so only the name is the same. */
    private static final String OWN_DEVICE = OwnDevice.class.getName();

    /** The handles of a deferred operation are not written yet. */
    private static final int OPERATION_DEFERRED = 1000268002;

    private final LiveObjects table;
    private final LongMap<DeviceObjects> devices = new LongMap<>();
    private final LongMap<VmaObjects> allocators = new LongMap<>();

    public VulkanMemoryHook(LiveObjects table) {
        this.table = table;
    }

    @Override
    public long before(int number, @Nullable Object self, long a, long b, long c) {
        VulkanMemoryCall call = CALLS[number];
        if (!(self instanceof VkDevice vk)) {
            vma(call, self, a, b, c, 0);
            return 0;
        }
        DeviceObjects device = deviceOf(vk);
        if (device != null && call == VulkanMemoryCall.DESTROY) {
            device.handles.freed(KINDS[(int) a], b);
        } else if (device != null) {
            devices.remove(vk.address());
            allocators.removeIf(allocator -> allocator.device == device);
            device.handles.close();
        }
        return 0;
    }

    @Override
    public void returned(
            int number,
            @Nullable Object self,
            long result,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g,
            long h) {
        VulkanMemoryCall call = CALLS[number];
        // Some pipelines may have been made although the call failed. The others are null.
        if (call == VulkanMemoryCall.CREATE_PIPELINES ? result == OPERATION_DEFERRED : result != VK10.VK_SUCCESS) {
            return;
        }
        Object first = self instanceof VkQueue queue ? queue.getDevice() : Native.first(self);
        if (!(first instanceof VkDevice vk)) {
            vma(call, self, a, b, c, d);
            return;
        }
        DeviceObjects device = deviceOf(vk);
        if (device == null) {
            return;
        }
        switch (call) {
            case CREATE -> device.created(KINDS[(int) a], b, c);
            case CREATE_PIPELINES -> pipelines(device, self, a, b);
            case ALLOCATE -> device.allocated(a, b);
            case BIND -> device.bound(KINDS[(int) a], b, ObjectKind.MEMORY, c);
            case BIND_MANY -> device.boundMany(KINDS[(int) a], (int) b, c);
            case NAME -> device.named(a);
            default -> device.readBudgetIfDue();
        }
    }

    private static void pipelines(DeviceObjects device, @Nullable Object self, long count, long address) {
        long[] array = self instanceof Object[] objects ? (long[]) objects[3] : null;
        long made = self instanceof Object[] objects ? ((CustomBuffer<?>) objects[1]).remaining() : count;
        for (int i = 0; i < made; i++) {
            long pipeline = array != null ? array[i] : Native.element(address, i);
            if (pipeline != 0) {
                device.handles.made(ObjectKind.PIPELINE, pipeline, 0, false);
            }
        }
    }

    private void vma(VulkanMemoryCall call, @Nullable Object self, long a, long allocator, long c, long d) {
        VmaObjects vma = allocators.get(allocator);
        if (vma == null || call == VulkanMemoryCall.VMA_CREATE_ALLOCATOR) {
            long device = VmaObjects.deviceOf(allocator, call == VulkanMemoryCall.VMA_CREATE_ALLOCATOR ? a : 0);
            if (device == 0) {
                return;
            }
            vma = new VmaObjects(allocator, deviceAt(device));
            allocators.put(allocator, vma);
        }
        switch (call) {
            case VMA_CREATE -> vma.made(KINDS[(int) a], c, d);
            case VMA_BIND -> vma.device.bound(KINDS[(int) a], d, ObjectKind.ALLOCATION, c);
            case VMA_NAME -> vma.named(c, Native.TEXT.decode(a));
            case VMA_DESTROY_BUFFER -> vma.destroyed(ObjectKind.BUFFER, a, c);
            case VMA_DESTROY_IMAGE -> vma.destroyed(ObjectKind.IMAGE, a, c);
            case VMA_ALLOCATE_PAGES, VMA_FREE_PAGES -> {
                boolean frees = call == VulkanMemoryCall.VMA_FREE_PAGES;
                PointerBuffer pages = self instanceof Object[] objects ? (PointerBuffer) objects[frees ? 0 : 2] : null;
                for (int i = 0; i < (pages != null ? pages.remaining() : a); i++) {
                    long allocation = Native.element(pages != null ? pages.address() : c, i);
                    if (frees) {
                        vma.destroyed(ObjectKind.BUFFER, 0, allocation);
                    } else {
                        vma.made(ObjectKind.ALLOCATION, allocation, 0);
                    }
                }
            }
            default -> {}
        }
    }

    /** Returns null for the agent's own calls. */
    private @Nullable DeviceObjects deviceOf(VkDevice vk) {
        if (vk.getClass().getName().equals(OWN_DEVICE)) {
            return null;
        }
        DeviceObjects known = devices.get(vk.address());
        return known != null && known.isDescribed() ? known : describe(vk);
    }

    private synchronized DeviceObjects describe(VkDevice vk) {
        DeviceObjects device = deviceAt(vk.address());
        if (!device.isDescribed()) {
            // The driver's figures are the whole GPU's, so only one of its devices reports them.
            device.describe(
                    vk, devices.values().stream().noneMatch(other -> other.reportsBudgetOf(vk.getPhysicalDevice())));
        }
        return device;
    }

    private synchronized DeviceObjects deviceAt(long handle) {
        DeviceObjects device = devices.get(handle);
        if (device == null) {
            device = new DeviceObjects(table.newHandles());
            devices.put(handle, device);
        }
        return device;
    }
}
