package io.gpupass.vulkan.lwjgl;

import java.util.List;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;

/** The agent's wrappers around the host's handles. The hooks recognise the agent's own calls by them. */
final class Own {
    /** {@code VK_API_VERSION_1_0}. */
    private static final int VULKAN_1_0 = 1 << 22;

    private Own() {}

    /** Has the functions of Vulkan 1.0, and of the extensions that the agent uses. */
    static final class LogicalDevice extends VkDevice {
        private LogicalDevice(long handle, VkPhysicalDevice physical, VkDeviceCreateInfo info) {
            super(handle, physical, info, VULKAN_1_0);
        }

        static LogicalDevice of(long handle, VkPhysicalDevice physical, List<String> extensions) {
            try (Arena arena = new Arena()) {
                long info = OwnObjects.struct(
                        arena, Layout.DEVICE_CREATE_INFO__SIZEOF, VK10.VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
                ExtensionList.OF_DEVICE.append(info, extensions, arena);
                return new LogicalDevice(handle, physical, VkDeviceCreateInfo.create(info));
            }
        }
    }

    /** Marks the agent's retry of {@code vkCreateDevice}, so that the hook leaves it alone. */
    static final class PhysicalDevice extends VkPhysicalDevice {
        PhysicalDevice(VkPhysicalDevice physical) {
            super(physical.address(), physical.getInstance());
        }
    }
}
