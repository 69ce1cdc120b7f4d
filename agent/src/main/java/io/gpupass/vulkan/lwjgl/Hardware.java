package io.gpupass.vulkan.lwjgl;

import io.gpupass.model.DeviceInfo;
import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.QueueFamily;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTCalibratedTimestamps;
import org.lwjgl.vulkan.KHRDriverProperties;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkMemoryType;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/** What a physical device can do. */
final class Hardware {
    static final int VULKAN_1_1 = 1 << 22 | 1 << 12;
    private static final int VULKAN_1_2 = 1 << 22 | 2 << 12;
    private static final int NVIDIA = 0x10DE;

    /** For the agent's own tests: a {@code VkDriverId} to go by instead of the real one. */
    private static final String TEST_DRIVER_ID = "gpupass.test.driverId";

    record MemoryType(int index, int flags, int heap) {
        boolean has(int properties) {
            return (flags & properties) == properties;
        }
    }

    final float periodNs;
    final VkPhysicalDevice physical;
    private final String name;
    private final int vendor;
    private final int driverVersion;
    private final int apiVersion;
    private final boolean hasProperties2Extension;
    private @Nullable List<String> extensions;

    /** The instance is {@code extended} if the agent has added its extension to it. */
    Hardware(VkPhysicalDevice physical, boolean extended) {
        this.physical = physical;
        hasProperties2Extension = extended || physical.getCapabilities().VK_KHR_get_physical_device_properties2;
        try (VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.calloc()) {
            VK10.vkGetPhysicalDeviceProperties(physical, properties);
            name = Native.TEXT.decode(properties.address() + VkPhysicalDeviceProperties.DEVICENAME);
            vendor = properties.vendorID();
            driverVersion = properties.driverVersion();
            apiVersion = properties.apiVersion();
            periodNs = properties.limits().timestampPeriod();
        }
    }

    static List<MemoryType> memoryTypes(VkPhysicalDevice physical) {
        List<MemoryType> types = new ArrayList<>();
        try (VkPhysicalDeviceMemoryProperties memory = VkPhysicalDeviceMemoryProperties.calloc()) {
            VK10.vkGetPhysicalDeviceMemoryProperties(physical, memory);
            for (int i = 0; i < memory.memoryTypeCount(); i++) {
                VkMemoryType type = memory.memoryTypes(i);
                types.add(new MemoryType(i, type.propertyFlags(), type.heapIndex()));
            }
        }
        return types;
    }

    /** Returns the extensions that a device has, or without one, those that an instance may have. */
    static List<String> offeredExtensions(@Nullable VkPhysicalDevice physical) {
        List<String> names = new ArrayList<>();
        try (Arena arena = new Arena()) {
            long count = arena.allocate(Integer.BYTES);
            boolean listed = enumerate(physical, count, 0) == VK10.VK_SUCCESS;
            long all = arena.allocate(listed ? (long) Native.intAt(count, 0) * VkExtensionProperties.SIZEOF : 0);
            listed = listed && enumerate(physical, count, all) >= VK10.VK_SUCCESS;
            for (int i = 0; listed && i < Native.intAt(count, 0); i++) {
                names.add(MemoryUtil.memASCII(all + (long) i * VkExtensionProperties.SIZEOF));
            }
        }
        return names;
    }

    private static int enumerate(@Nullable VkPhysicalDevice physical, long count, long properties) {
        return physical == null
                ? VK10.nvkEnumerateInstanceExtensionProperties(0, count, properties)
                : VK10.nvkEnumerateDeviceExtensionProperties(physical, 0, count, properties);
    }

    DeviceInfo info(boolean calibrated) {
        String driver =
                "vendor 0x" + Integer.toHexString(vendor) + ", driver version 0x" + Integer.toHexString(driverVersion);
        return new DeviceInfo(name, driver, periodNs, calibrated);
    }

    List<QueueFamily> families() {
        List<QueueFamily> families = new ArrayList<>();
        int[] count = new int[1];
        VK10.vkGetPhysicalDeviceQueueFamilyProperties(physical, count, null);
        try (VkQueueFamilyProperties.Buffer all = VkQueueFamilyProperties.calloc(count[0])) {
            VK10.vkGetPhysicalDeviceQueueFamilyProperties(physical, count, all);
            for (VkQueueFamilyProperties family : all) {
                boolean graphics = (family.queueFlags() & VK10.VK_QUEUE_GRAPHICS_BIT) != 0;
                boolean compute = (family.queueFlags() & VK10.VK_QUEUE_COMPUTE_BIT) != 0;
                families.add(new QueueFamily(families.size(), graphics, compute, family.timestampValidBits()));
            }
        }
        return families;
    }

    boolean hasStatistics() {
        try (VkPhysicalDeviceFeatures features = VkPhysicalDeviceFeatures.calloc()) {
            VK10.vkGetPhysicalDeviceFeatures(physical, features);
            return features.pipelineStatisticsQuery();
        }
    }

    boolean hasExtension(String extension) {
        if (extensions == null) {
            extensions = offeredExtensions(physical);
        }
        return extensions.contains(extension);
    }

    /** Returns true if the device has the extension and also what it depends on, which must be Vulkan 1.1 or {@code VK_KHR_get_physical_device_properties2}. */
    boolean mayEnable(String extension) {
        return (hasProperties2Extension || (physical.getCapabilities().Vulkan11 && apiVersion >= VULKAN_1_1))
                && hasExtension(extension);
    }

    /** True if both the instance and the device have Vulkan 1.2. */
    boolean hasVulkan12() {
        return Math.min(physical.getCapabilities().apiVersion, apiVersion) >= VULKAN_1_2;
    }

    /** Whether calibrated timestamps may be enabled, and can then read the device's clock. */
    boolean canCalibrate() {
        int[] count = new int[1];
        if (physical.getCapabilities().vkGetPhysicalDeviceCalibrateableTimeDomainsEXT == 0
                || !mayEnable(EXTCalibratedTimestamps.VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME)
                || EXTCalibratedTimestamps.vkGetPhysicalDeviceCalibrateableTimeDomainsEXT(physical, count, null) < 0) {
            return false;
        }
        int[] domains = new int[count[0]];
        boolean found = false;
        int result = EXTCalibratedTimestamps.vkGetPhysicalDeviceCalibrateableTimeDomainsEXT(physical, count, domains);
        for (int i = 0; result >= 0 && i < count[0]; i++) {
            found |= domains[i] == EXTCalibratedTimestamps.VK_TIME_DOMAIN_DEVICE_EXT;
        }
        return found;
    }

    Driver driver() {
        Integer pretended = Integer.getInteger(TEST_DRIVER_ID);
        return Driver.of(pretended != null ? pretended : driverId());
    }

    /** Returns the {@code VkDriverId}, or zero if the instance or the device cannot tell it. */
    private int driverId() {
        if (!mayEnable(KHRDriverProperties.VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
            return 0;
        }
        try (Arena arena = new Arena()) {
            long all = arena.struct(
                    VkPhysicalDeviceProperties2.SIZEOF, VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
            int type = KHRDriverProperties.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES_KHR;
            long driver = arena.chain(all, Layout.PHYSICAL_DEVICE_DRIVER_PROPERTIES__SIZEOF, type);
            String function =
                    hasProperties2Extension ? "vkGetPhysicalDeviceProperties2KHR" : "vkGetPhysicalDeviceProperties2";
            ByteBuffer text = MemoryUtil.memByteBuffer(arena.ascii(function), function.length() + 1);
            JNI.callPPV(physical.address(), all, VK10.vkGetInstanceProcAddr(physical.getInstance(), text));
            return Native.intAt(driver, Layout.PHYSICAL_DEVICE_DRIVER_PROPERTIES__DRIVERID);
        }
    }

    boolean isNvidia() {
        return vendor == NVIDIA;
    }
}
