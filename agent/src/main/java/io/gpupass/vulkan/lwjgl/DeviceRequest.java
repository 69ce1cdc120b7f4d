package io.gpupass.vulkan.lwjgl;

import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import io.gpupass.vulkan.driver.DeviceTraits;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTCalibratedTimestamps;
import org.lwjgl.vulkan.EXTHostQueryReset;
import org.lwjgl.vulkan.EXTMemoryPriority;
import org.lwjgl.vulkan.KHRPortabilitySubset;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;

/** The host's {@code VkDeviceCreateInfo} with the extensions and features that the agent adds. */
final class DeviceRequest extends CreateRequest {
    static final String PORTABILITY_SUBSET = KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;

    private static final String CALIBRATED = EXTCalibratedTimestamps.VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME;
    private static final String HOST_RESET = EXTHostQueryReset.VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME;
    private static final String MEMORY_PRIORITY = EXTMemoryPriority.VK_EXT_MEMORY_PRIORITY_EXTENSION_NAME;
    private static final int STATISTICS = VkPhysicalDeviceFeatures.PIPELINESTATISTICSQUERY;
    private static final int FEATURES_2 = VK11.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;

    final Hardware hardware;
    private final ChainCopy chain;
    private final List<String> extensions = new ArrayList<>();

    /** The enabled extensions that the agent may use. */
    final List<String> usable = new ArrayList<>();

    private final boolean wantsStatistics;
    private boolean addedStatistics;
    private boolean hostReset;

    DeviceRequest(Hardware hardware, long original, boolean wantsStatistics) {
        super(original, VkDeviceCreateInfo.SIZEOF);
        this.hardware = hardware;
        this.wantsStatistics = wantsStatistics;
        chain = new ChainCopy(arena, copy, extensions);
        try {
            addWhatIsWanted();
        } catch (RuntimeException | Error e) {
            arena.close();
            throw e;
        }
    }

    @Override
    boolean withdraw() {
        boolean changed = !usable.isEmpty() || addedStatistics || hostReset;
        usable.clear();
        hostReset = false;
        addedStatistics = false;
        return super.withdraw() && changed;
    }

    DeviceTraits traits() {
        long portability = Native.chained(
                original, KHRPortabilitySubset.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR);
        int events = Native.intAt(portability, Layout.PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR__EVENTS);
        long group = Native.chained(original, VK11.VK_STRUCTURE_TYPE_DEVICE_GROUP_DEVICE_CREATE_INFO);
        return new DeviceTraits(
                hardware.info(usable.contains(CALIBRATED)),
                hardware.families(),
                hardware.driver(),
                hostReset,
                false,
                !extensions.contains(PORTABILITY_SUBSET) || events != 0,
                wantsStatistics && (addedStatistics || hostEnablesStatistics()),
                extensions.contains("VK_EXT_mesh_shader") || extensions.contains("VK_NV_mesh_shader"),
                Native.intAt(group, Layout.DEVICE_GROUP_DEVICE_CREATE_INFO__PHYSICAL_DEVICE_COUNT) > 1);
    }

    private void addWhatIsWanted() {
        List<String> given = ExtensionList.OF_DEVICE.read(original);
        if (given == null) {
            return;
        }
        extensions.addAll(given);
        if (hardware.canCalibrate()) {
            usable.add(CALIBRATED);
        }
        if (hardware.mayEnable(MEMORY_PRIORITY)) {
            usable.add(MEMORY_PRIORITY);
        }
        // In Vulkan 1.2 the feature needs no extension, and the layer may warn of one that has been promoted.
        boolean inCore = hardware.hasVulkan12();
        hostReset = (inCore || hardware.mayEnable(HOST_RESET)) && enableHostReset();
        if (hostReset && !inCore) {
            usable.add(HOST_RESET);
        }
        List<String> missing = new ArrayList<>(usable);
        missing.removeAll(extensions);
        ExtensionList.OF_DEVICE.append(copy, missing, arena);
        addedStatistics = wantsStatistics && !hostEnablesStatistics() && hardware.hasStatistics() && enableStatistics();
    }

    /** A device that has Vulkan 1.2 or the extension must have the feature. */
    private boolean enableHostReset() {
        int vulkan12 = VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
        if (chain.has(vulkan12)) {
            return enable(vulkan12, Layout.PHYSICAL_DEVICE_VULKAN_12_FEATURES__HOST_QUERY_RESET);
        }
        int own = VK12.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES;
        if (!chain.has(own)) {
            chain.add(own, Layout.PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES__SIZEOF);
        }
        return enable(own, Layout.PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES__HOST_QUERY_RESET);
    }

    /** Enables the feature in the struct that the host uses, since {@code pEnabledFeatures} and {@code VkPhysicalDeviceFeatures2} may not both be given (00373). */
    private boolean enableStatistics() {
        if (chain.has(FEATURES_2)) {
            return enable(FEATURES_2, Layout.PHYSICAL_DEVICE_FEATURES_2__FEATURES + STATISTICS);
        }
        long features = arena.allocate(VkPhysicalDeviceFeatures.SIZEOF);
        if (hostFeatures() != 0) {
            MemoryUtil.memCopy(hostFeatures(), features, VkPhysicalDeviceFeatures.SIZEOF);
        }
        memPutInt(features + STATISTICS, 1);
        memPutLong(copy + VkDeviceCreateInfo.PENABLEDFEATURES, features);
        return true;
    }

    private boolean enable(int type, int offset) {
        if (Native.intAt(Native.chained(copy, type), offset) != 0) {
            return true;
        }
        long struct = chain.editable(type);
        if (struct != 0) {
            memPutInt(struct + offset, 1);
        }
        return struct != 0;
    }

    private long hostFeatures() {
        long features2 = Native.chained(original, FEATURES_2);
        return features2 != 0
                ? features2 + Layout.PHYSICAL_DEVICE_FEATURES_2__FEATURES
                : Native.longAt(original, VkDeviceCreateInfo.PENABLEDFEATURES);
    }

    private boolean hostEnablesStatistics() {
        return Native.intAt(hostFeatures(), STATISTICS) != 0;
    }
}
