package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import io.gpupass.vulkan.driver.DeviceTraits;
import java.util.List;
import org.lwjgl.vulkan.EXTCalibratedTimestamps;
import org.lwjgl.vulkan.EXTHostQueryReset;
import org.lwjgl.vulkan.EXTMemoryPriority;
import org.lwjgl.vulkan.KHRPortabilitySubset;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;

/**
 * The host's {@code VkDeviceCreateInfo} with the extensions and features that the agent adds. What the device has is read
 * back from it, and so stays right if the additions are withdrawn.
 */
final class DeviceRequest extends CreateRequest {
    static final String PORTABILITY_SUBSET = KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
    private static final String CALIBRATED = EXTCalibratedTimestamps.VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME;
    private static final String HOST_RESET = EXTHostQueryReset.VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME;
    private static final String MEMORY_PRIORITY = EXTMemoryPriority.VK_EXT_MEMORY_PRIORITY_EXTENSION_NAME;
    private static final int FEATURES_2 = VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    private static final int VULKAN_12 = VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    private static final int HOST_RESET_FEATURES = VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES;
    private static final int STATISTICS = VkPhysicalDeviceFeatures.PIPELINESTATISTICSQUERY;

    final Hardware hardware;
    private final boolean wantsStatistics;

    DeviceRequest(Hardware hardware, long original, boolean wantsStatistics) {
        super(original, true);
        this.hardware = hardware;
        this.wantsStatistics = wantsStatistics;
    }

    @Override
    void extend() {
        if (hardware.canCalibrate()) {
            addExtension(CALIBRATED);
        }
        if (hardware.mayEnable(MEMORY_PRIORITY)) {
            addExtension(MEMORY_PRIORITY);
        }
        // In Vulkan 1.2 the feature needs no extension, and the layer may warn of one that has been promoted.
        boolean inCore = hardware.hasVulkan12();
        if ((inCore || hardware.mayEnable(HOST_RESET)) && enableHostReset() && !inCore) {
            addExtension(HOST_RESET);
        }
        if (wantsStatistics && intAt(features(), STATISTICS) == 0 && hardware.hasStatistics()) {
            enableStatistics();
        }
    }

    /** Returns those of the enabled extensions that the agent uses. */
    List<String> usable() {
        List<String> usable = extensions();
        usable.retainAll(List.of(CALIBRATED, HOST_RESET, MEMORY_PRIORITY));
        return usable;
    }

    DeviceTraits traits() {
        List<String> extensions = extensions();
        long portability = Native.chained(
                copy, KHRPortabilitySubset.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR);
        int events = intAt(portability, Layout.PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR__EVENTS);
        long group = Native.chained(copy, VK11.VK_STRUCTURE_TYPE_DEVICE_GROUP_DEVICE_CREATE_INFO);
        return new DeviceTraits(
                hardware.info(extensions.contains(CALIBRATED) && hardware.canCalibrate()),
                hardware.families(),
                hardware.driver(),
                enablesHostReset() && (hardware.hasVulkan12() || extensions.contains(HOST_RESET)),
                false,
                !extensions.contains(PORTABILITY_SUBSET) || events != 0,
                wantsStatistics && intAt(features(), STATISTICS) != 0,
                extensions.contains("VK_EXT_mesh_shader") || extensions.contains("VK_NV_mesh_shader"),
                intAt(group, Layout.DEVICE_GROUP_DEVICE_CREATE_INFO__PHYSICAL_DEVICE_COUNT) > 1);
    }

    /** Returns the type of the struct that has the feature, which is that of Vulkan 1.2 if the host gives one. */
    private int hostResetType() {
        return Native.chained(copy, VULKAN_12) != 0 ? VULKAN_12 : HOST_RESET_FEATURES;
    }

    private int hostResetOffset() {
        return hostResetType() == VULKAN_12
                ? Layout.PHYSICAL_DEVICE_VULKAN_12_FEATURES__HOST_QUERY_RESET
                : Layout.PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES__HOST_QUERY_RESET;
    }

    private boolean enablesHostReset() {
        return intAt(Native.chained(copy, hostResetType()), hostResetOffset()) != 0;
    }

    /** Returns true on success. A device that has Vulkan 1.2 or the extension must have the feature. */
    private boolean enableHostReset() {
        if (Native.chained(copy, hostResetType()) == 0) {
            addStruct(HOST_RESET_FEATURES, Layout.PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES__SIZEOF);
        }
        return enablesHostReset() || enable(editable(hostResetType()), hostResetOffset());
    }

    /** Enables the feature in the struct that the host uses, since {@code pEnabledFeatures} and {@code VkPhysicalDeviceFeatures2} may not both be given (00373). */
    private void enableStatistics() {
        if (Native.chained(copy, FEATURES_2) != 0) {
            enable(editable(FEATURES_2), Layout.PHYSICAL_DEVICE_FEATURES_2__FEATURES + STATISTICS);
            return;
        }
        long features = arena.copy(features(), VkPhysicalDeviceFeatures.SIZEOF);
        memPutLong(copy + VkDeviceCreateInfo.PENABLEDFEATURES, features);
        enable(features, STATISTICS);
    }

    private static boolean enable(long struct, int offset) {
        if (struct != 0) {
            memPutInt(struct + offset, VK10.VK_TRUE);
        }
        return struct != 0;
    }

    /** Returns the request's {@code VkPhysicalDeviceFeatures}, or zero. */
    private long features() {
        long features2 = Native.chained(copy, FEATURES_2);
        return features2 != 0
                ? features2 + Layout.PHYSICAL_DEVICE_FEATURES_2__FEATURES
                : longAt(copy, VkDeviceCreateInfo.PENABLEDFEATURES);
    }
}
