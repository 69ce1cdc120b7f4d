package io.gpupass.vulkan.lwjgl;

import static org.lwjgl.vulkan.VK10.VK_SUCCESS;

import io.gpupass.boot.Hook;
import io.gpupass.support.LongMap;
import java.util.List;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;

/**
 * Adds {@code VK_KHR_get_physical_device_properties2} to an instance of Vulkan 1.0, in a copy of the host's create info.
 * Every device extension that the agent uses depends on it.
 */
final class HostInstances {
    private static final String PROPERTIES_2 = "VK_KHR_get_physical_device_properties2";

    private record Request(long original, Arena arena) {}

    /** By the address of the create info that the driver is given. */
    private final LongMap<Request> requests = new LongMap<>();

    /** The instances that have got the extension. LWJGL cannot tell, since it goes by the host's create info. */
    private final LongMap<Boolean> extended = new LongMap<>();

    /** Returns the address of the create info that the driver is to get, or zero to leave the host's. */
    long request(long info) {
        if (info == 0 || requests.get(info) != null) {
            return 0;
        }
        long application = Native.longAt(info, VkInstanceCreateInfo.PAPPLICATIONINFO);
        List<String> given = ExtensionList.OF_INSTANCE.read(info);
        if (Native.intAt(application, Layout.APPLICATION_INFO__API_VERSION) >= Hardware.VULKAN_1_1
                || given == null
                || given.contains(PROPERTIES_2)
                || !ExtensionList.offered(null).contains(PROPERTIES_2)) {
            return 0;
        }
        Arena arena = new Arena();
        long copy = arena.copy(info, VkInstanceCreateInfo.SIZEOF);
        ExtensionList.OF_INSTANCE.append(copy, List.of(PROPERTIES_2), arena);
        requests.put(copy, new Request(info, arena));
        return copy;
    }

    /** Runs after {@code vkCreateInstance}. If that failed, the host gets the result of its own request. */
    int created(long allocator, long pInstance, long copy, int result) {
        Request request = copy == 0 ? null : requests.get(copy);
        if (request == null) {
            return result;
        }
        try {
            if (result == VK_SUCCESS) {
                extended.put(Native.longAt(pInstance, 0), true);
            } else if (result != Hook.THROWN) {
                // The hook knows this address, and so leaves the second attempt alone.
                MemoryUtil.memCopy(request.original, copy, VkInstanceCreateInfo.SIZEOF);
                return VK10.nvkCreateInstance(copy, allocator, pInstance);
            }
            return result;
        } finally {
            requests.remove(copy);
            request.arena.close();
        }
    }

    boolean isExtended(VkInstance instance) {
        return extended.get(instance.address()) != null;
    }

    void destroyed(VkInstance instance) {
        extended.remove(instance.address());
    }
}
