package io.gpupass.vulkan.lwjgl;

import static org.lwjgl.vulkan.VK10.VK_QUEUE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;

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
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/** What a physical device can do. */
final class Hardware {
    private static final int NVIDIA = 0x10DE;
    static final int VULKAN_1_1 = 1 << 22 | 1 << 12;
    private static final int VULKAN_1_2 = 1 << 22 | 2 << 12;

    /** For the agent's own tests: a {@code VkDriverId} to go by instead of the real one. */
    private static final String TEST_DRIVER_ID = "gpupass.test.driverId";

    private final VkPhysicalDevice physical;
    private final String name;
    private final int vendor;
    private final int driverVersion;
    private final int apiVersion;
    private final float periodNs;
    private final boolean hasProperties2Extension;
    private @Nullable List<String> extensions;

    /** The instance is {@code extended} if {@link HostInstances} has added its extension. */
    Hardware(VkPhysicalDevice physical, boolean extended) {
        this.physical = physical;
        hasProperties2Extension = extended || physical.getCapabilities().VK_KHR_get_physical_device_properties2;
        try (Arena arena = new Arena()) {
            long properties = arena.allocate(VkPhysicalDeviceProperties.SIZEOF);
            VK10.nvkGetPhysicalDeviceProperties(physical, properties);
            name = Native.TEXT.decode(properties + VkPhysicalDeviceProperties.DEVICENAME);
            vendor = VkPhysicalDeviceProperties.nvendorID(properties);
            driverVersion = VkPhysicalDeviceProperties.ndriverVersion(properties);
            apiVersion = VkPhysicalDeviceProperties.napiVersion(properties);
            periodNs = VkPhysicalDeviceLimits.ntimestampPeriod(properties + VkPhysicalDeviceProperties.LIMITS);
        }
    }

    DeviceInfo info(boolean calibrated) {
        String driver = String.join(
                "",
                "vendor 0x",
                Integer.toHexString(vendor),
                ", driver version 0x",
                Integer.toHexString(driverVersion));
        return new DeviceInfo(name, driver, periodNs, calibrated);
    }

    List<QueueFamily> families() {
        try (Arena arena = new Arena()) {
            long count = arena.allocate(Integer.BYTES);
            VK10.nvkGetPhysicalDeviceQueueFamilyProperties(physical, count, 0);
            long all = arena.allocate((long) Native.intAt(count, 0) * VkQueueFamilyProperties.SIZEOF);
            VK10.nvkGetPhysicalDeviceQueueFamilyProperties(physical, count, all);
            List<QueueFamily> families = new ArrayList<>();
            for (int i = 0; i < Native.intAt(count, 0); i++) {
                long family = all + (long) i * VkQueueFamilyProperties.SIZEOF;
                int flags = VkQueueFamilyProperties.nqueueFlags(family);
                families.add(new QueueFamily(
                        i,
                        (flags & VK_QUEUE_GRAPHICS_BIT) != 0,
                        (flags & VK_QUEUE_COMPUTE_BIT) != 0,
                        VkQueueFamilyProperties.ntimestampValidBits(family)));
            }
            return families;
        }
    }

    boolean hasStatistics() {
        try (Arena arena = new Arena()) {
            long features = arena.allocate(Layout.PHYSICAL_DEVICE_FEATURES__SIZEOF);
            VK10.nvkGetPhysicalDeviceFeatures(physical, features);
            return Native.intAt(features, Layout.PHYSICAL_DEVICE_FEATURES__PIPELINE_STATISTICS_QUERY) != 0;
        }
    }

    boolean hasExtension(String extension) {
        if (extensions == null) {
            extensions = ExtensionList.offered(physical);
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
        if (physical.getCapabilities().vkGetPhysicalDeviceCalibrateableTimeDomainsEXT == 0
                || !mayEnable(EXTCalibratedTimestamps.VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME)) {
            return false;
        }
        try (Arena arena = new Arena()) {
            long count = arena.allocate(Integer.BYTES);
            if (EXTCalibratedTimestamps.nvkGetPhysicalDeviceCalibrateableTimeDomainsEXT(physical, count, 0) < 0) {
                return false;
            }
            long all = arena.allocate((long) Native.intAt(count, 0) * Integer.BYTES);
            int result = EXTCalibratedTimestamps.nvkGetPhysicalDeviceCalibrateableTimeDomainsEXT(physical, count, all);
            for (int i = 0; result >= 0 && i < Native.intAt(count, 0); i++) {
                if (Native.intAt(all, (long) i * Integer.BYTES) == EXTCalibratedTimestamps.VK_TIME_DOMAIN_DEVICE_EXT) {
                    return true;
                }
            }
            return false;
        }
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
            long driver = OwnObjects.struct(
                    arena,
                    Layout.PHYSICAL_DEVICE_DRIVER_PROPERTIES__SIZEOF,
                    VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
            long all = OwnObjects.struct(
                    arena, VkPhysicalDeviceProperties2.SIZEOF, VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
            MemoryUtil.memPutLong(all + Layout.BASE_IN_STRUCTURE__P_NEXT, driver);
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
