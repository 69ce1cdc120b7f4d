package io.gpupass.vulkan.lwjgl;

import java.util.List;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;

/**
 * The agent's wrapper around the host's device, by which the hooks recognise the agent's own calls. It has the functions
 * of Vulkan 1.0, and of the extensions that the agent uses.
 */
final class OwnDevice extends VkDevice {
    /** {@code VK_API_VERSION_1_0}. */
    private static final int VULKAN_1_0 = 1 << 22;

    private OwnDevice(long handle, VkPhysicalDevice physical, VkDeviceCreateInfo info) {
        super(handle, physical, info, VULKAN_1_0);
    }

    static OwnDevice of(long handle, VkPhysicalDevice physical, List<String> extensions) {
        try (CreateRequest request = new CreateRequest(0, true)) {
            for (String extension : extensions) {
                request.addExtension(extension);
            }
            return new OwnDevice(handle, physical, VkDeviceCreateInfo.create(request.copy));
        }
    }
}
