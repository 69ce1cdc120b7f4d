package io.gpupass.vulkan.lwjgl;

import io.gpupass.memory.LiveObjects;
import io.gpupass.support.LongMap;
import org.lwjgl.vulkan.VkDevice;

/** Finds the objects that {@code memory=on} keeps for a device. VMA may use one before the hook has seen it. */
final class MemoryDevices {
    private final LiveObjects table;
    private final LongMap<DeviceObjects> devices = new LongMap<>();

    /** By the handles of VMA's allocators. */
    final LongMap<DeviceObjects> ofAllocators = new LongMap<>();

    MemoryDevices(LiveObjects table) {
        this.table = table;
    }

    /** Call before a device is destroyed. */
    void destroyed(long handle) {
        DeviceObjects device = devices.remove(handle);
        if (device != null) {
            ofAllocators.removeIf(any -> any == device);
            device.handles.close();
        }
    }

    /** Call when the hook first sees a device. */
    synchronized DeviceObjects found(VkDevice vk) {
        DeviceObjects device = at(vk.address());
        // The driver's figures are the whole GPU's, so only one of its devices reports them.
        device.describe(
                vk, devices.values().stream().noneMatch(other -> other.reportsBudgetOf(vk.getPhysicalDevice())));
        return device;
    }

    synchronized DeviceObjects at(long handle) {
        DeviceObjects device = devices.get(handle);
        if (device == null) {
            device = new DeviceObjects(table.newHandles());
            devices.put(handle, device);
        }
        return device;
    }
}
