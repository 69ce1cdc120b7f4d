package io.gpupass.vulkan.lwjgl;

import static org.lwjgl.vulkan.VK10.VK_SUCCESS;

import io.gpupass.boot.Hook;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.support.LongMap;
import io.gpupass.vulkan.Call;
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

/** Follows the creation and destruction of devices in one copy of LWJGL. */
final class HostDevices {
    final HostInstances instances = new HostInstances();
    private final VulkanApi api;

    /** By the address of the create info that the driver is given. */
    private final LongMap<DeviceRequest> requests = new LongMap<>();

    private volatile HostDevice[] all = new HostDevice[0];

    HostDevices(VulkanApi api) {
        this.api = api;
    }

    /** Returns null for the agent's own calls. Starts to time a device whose creation the agent has not seen. */
    @Nullable
    HostDevice of(VkDevice device) {
        if (device instanceof Own.LogicalDevice) {
            return null;
        }
        HostDevice known = find(device.address());
        return known != null || api.isStopped() ? known : adopt(device);
    }

    long before(Call call, @Nullable Object self, long a, long b) {
        switch (call) {
            case CREATE_INSTANCE -> {
                api.apiReached();
                return api.isStopped() ? 0 : instances.request(b);
            }
            case CREATE_DEVICE -> {
                return self instanceof VkPhysicalDevice physical ? request(physical, b) : 0;
            }
            case DESTROY_DEVICE -> destroy(self instanceof VkDevice device ? find(device.address()) : null);
            case VMA_DESTROY -> forgetObject(ObjectType.of(b), a);
            default -> abandon(call, self);
        }
        return 0;
    }

    /**
     * Runs after {@code vkCreateDevice}. If that failed with the agent's additions, it is tried again with the host's own request, and the host gets that result.
     */
    int created(@Nullable Object self, long allocator, long pDevice, long token, int result) {
        DeviceRequest request = token == 0 ? null : requests.remove(token);
        if (request == null || !(self instanceof VkPhysicalDevice physical)) {
            return result;
        }
        int answer = result;
        try (request) {
            if (result != VK_SUCCESS && result != Hook.THROWN && request.isChanged()) {
                answer = VK10.nvkCreateDevice(new Own.PhysicalDevice(physical), request.withdraw(), allocator, pDevice);
            }
            if (answer == VK_SUCCESS) {
                start(Native.longAt(pDevice, 0), physical, request.traits(), request.usable);
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return answer;
    }

    private long request(VkPhysicalDevice physical, long info) {
        if (physical instanceof Own.PhysicalDevice || info == 0 || api.isStopped()) {
            return 0;
        }
        DeviceRequest request = new DeviceRequest(hardware(physical), info, api.options.stats());
        requests.put(request.copy, request);
        return request.copy;
    }

    private Hardware hardware(VkPhysicalDevice physical) {
        return new Hardware(physical, instances.isExtended(physical.getInstance()));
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
        LwjglGpu gpu = new LwjglGpu(Own.LogicalDevice.of(handle, physical, extensions), traits);
        HostDevice device = new HostDevice(
                handle, physical.getInstance().address(), api.start(gpu, traits, Native.TEXT), new LongMap<>());
        replace(handle, device);
        return device;
    }

    private void destroy(@Nullable HostDevice device) {
        if (device != null) {
            replace(device.handle(), null);
            try {
                device.capture().destroy();
            } finally {
                device.free();
            }
        }
    }

    /** Stops timing the devices that are still alive when the host destroys their instance or unloads Vulkan. A later poll would call into an unloaded driver. */
    private void abandon(Call call, @Nullable Object self) {
        if (self instanceof VkInstance instance) {
            instances.destroyed(instance);
        }
        for (HostDevice device : all) {
            if (call == Call.UNLOAD
                    || (self instanceof VkInstance instance && instance.address() == device.instance())) {
                device.capture().finish();
                replace(device.handle(), null);
            }
        }
    }

    private synchronized void replace(long handle, @Nullable HostDevice device) {
        List<HostDevice> live = new ArrayList<>(Arrays.asList(all));
        live.removeIf(old -> old.handle() == handle);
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

    /** VMA does not say which device it serves. At worst another device's object with that handle loses its name. */
    private void forgetObject(@Nullable ObjectType type, long handle) {
        for (HostDevice device : all) {
            if (type != null) {
                device.capture().objects().destroyed(type, handle);
            }
        }
    }
}
