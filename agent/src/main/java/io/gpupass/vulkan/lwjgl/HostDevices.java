package io.gpupass.vulkan.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.support.LongMap;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.DeviceCapture;
import io.gpupass.vulkan.VulkanApi;
import io.gpupass.vulkan.driver.DeviceTraits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkQueue;

/** Follows the creation and destruction of instances and devices in one copy of LWJGL. */
final class HostDevices {
    /** It is null unless memory is tracked. */
    final @Nullable MemoryDevices memory;

    private final VulkanApi api;

    /** By the address of the create info that the driver is given. */
    private final LongMap<CreateRequest> requests = new LongMap<>();

    /** The instances that have got the agent's extension. LWJGL cannot tell, since it goes by the host's create info. */
    private final LongMap<Boolean> extended = new LongMap<>();

    /** It is replaced whenever it changes, so that the hooks read it without a lock. Most programs have one device. */
    private volatile HostDevice[] all = new HostDevice[0];

    HostDevices(VulkanApi api) {
        this.api = api;
        memory = api.liveObjects == null ? null : new MemoryDevices(api.liveObjects);
    }

    /** Returns null for the agent's own calls. Starts to time a device whose creation the agent has not seen. */
    @Nullable
    HostDevice of(VkDevice device) {
        if (device instanceof OwnDevice) {
            return null;
        }
        HostDevice known = find(device.address());
        return known != null || api.isStopped() ? known : adopt(device);
    }

    /** Does the same for the first argument of a call on a device or on a queue. */
    @Nullable
    HostDevice ofCall(@Nullable Object self) {
        Object first = self instanceof VkQueue queue ? queue.getDevice() : Native.first(self);
        return first instanceof VkDevice device ? of(device) : null;
    }

    /** Returns the address of a create info that the driver is to get in place of the host's, or zero. */
    long request(Call call, @Nullable Object self, long info) {
        api.apiReached();
        if (info == 0
                || requests.get(info) != null
                || api.isStopped()
                || (call == Call.CREATE_DEVICE && self == null)) {
            return 0;
        }
        CreateRequest request = self instanceof VkPhysicalDevice physical
                ? new DeviceRequest(hardware(physical), info, api.options.stats())
                : new CreateRequest(info, false);
        try {
            if (request.isWellFormed()) {
                request.extend();
            }
        } catch (RuntimeException | Error e) {
            request.close();
            throw e;
        }
        requests.put(request.copy, request);
        return request.copy;
    }

    /**
     * Runs after an instance or a device was to be created. If that failed with the agent's additions, it is tried again
     * with the host's own request, and the host gets that result.
     */
    int created(@Nullable Object self, long allocator, long pHandle, long token, int result) {
        CreateRequest request = requests.get(token);
        if (request == null) {
            return result;
        }
        int answer = result;
        try {
            if (result != VK10.VK_SUCCESS && result != Hook.THROWN && request.isChanged()) {
                request.withdraw();
                // The hook knows this address, and so leaves the second attempt alone.
                answer = self instanceof VkPhysicalDevice physical
                        ? VK10.nvkCreateDevice(physical, token, allocator, pHandle)
                        : VK10.nvkCreateInstance(token, allocator, pHandle);
            }
            if (answer == VK10.VK_SUCCESS && request instanceof DeviceRequest device) {
                // A device that native code destroyed may have had this handle, and its objects are not this one's.
                forgetMemory(Native.element(pHandle, 0));
                start(Native.element(pHandle, 0), device.hardware.physical, device.traits(), device.usable());
            } else if (answer == VK10.VK_SUCCESS && request.isChanged()) {
                extended.put(Native.element(pHandle, 0), true);
            }
        } catch (Throwable failure) {
            api.fault(failure);
        } finally {
            requests.remove(token);
            request.close();
        }
        return answer;
    }

    /** VMA does not say which device it serves. At worst another device's object with that handle loses its name. */
    void destroyedByVma(long objectType, long handle) {
        for (HostDevice device : all) {
            device.capture().context.destroyed(objectType, handle);
        }
    }

    private Hardware hardware(VkPhysicalDevice physical) {
        return new Hardware(physical, extended.get(physical.getInstance().address()) != null);
    }

    private synchronized HostDevice adopt(VkDevice device) {
        HostDevice raced = find(device.address());
        if (raced != null) {
            return raced;
        }
        Hardware hardware = hardware(device.getPhysicalDevice());
        boolean swapchains = api.late && device.getCapabilities().vkQueuePresentKHR != 0;
        boolean events = !hardware.hasExtension(DeviceRequest.PORTABILITY_SUBSET);
        DeviceTraits traits = new DeviceTraits(
                hardware.info(false),
                hardware.families(),
                hardware.driver(),
                false,
                swapchains,
                events,
                false,
                false,
                false);
        return start(device.address(), device.getPhysicalDevice(), traits, List.of());
    }

    private synchronized HostDevice start(
            long handle, VkPhysicalDevice physical, DeviceTraits traits, List<String> extensions) {
        VkDevice own = OwnDevice.of(handle, physical, extensions);
        DeviceObjects objects = memory == null ? null : memory.found(own);
        DeviceCapture capture = api.start(new LwjglGpu(own, traits), traits, Native.TEXT);
        long instance = physical.getInstance().address();
        HostDevice device = new HostDevice(handle, instance, capture, capture.buffers, objects, new LongMap<>());
        replace(handle, device);
        return device;
    }

    void destroy(long handle) {
        forgetMemory(handle);
        HostDevice device = find(handle);
        if (device != null) {
            replace(handle, null);
            try {
                device.capture().destroy();
            } finally {
                device.queues().values().forEach(NativeSubmission::free);
            }
        }
    }

    /**
     * Stops timing the devices that are still alive when the host destroys their instance or unloads Vulkan.
     * A later poll would call into an unloaded driver.
     */
    void abandon(Call call, @Nullable Object self) {
        long instance = self instanceof VkInstance destroyed ? destroyed.address() : 0;
        extended.remove(instance);
        for (HostDevice device : all) {
            if (call == Call.UNLOAD || instance == device.instance()) {
                device.capture().finish();
                replace(device.handle(), null);
            }
        }
    }

    private void forgetMemory(long handle) {
        if (memory != null) {
            memory.destroyed(handle);
        }
    }

    private synchronized void replace(long handle, @Nullable HostDevice device) {
        List<HostDevice> live = new ArrayList<>(Arrays.asList(all));
        // A record's generated equals would leave its class in a cache of the JDK's, and keep the host's loader alive.
        live.removeIf(known -> known.handle() == handle);
        if (device != null) {
            live.add(device);
        }
        all = live.toArray(new HostDevice[0]);
    }

    private @Nullable HostDevice find(long handle) {
        for (HostDevice device : all) {
            if (device.handle() == handle) {
                return device;
            }
        }
        return null;
    }
}
