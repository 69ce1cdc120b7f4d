package io.gpupass.vulkan.driver;

import io.gpupass.model.DeviceInfo;
import java.util.List;

/**
 * What capture must know of a device.
 *
 * @param unseenSwapchains whether it may have swapchains from before a late attach
 * @param events whether events can be created: a portability subset may lack them
 * @param statistics whether the pipeline statistics feature is enabled
 * @param meshShaders whether the host may draw meshes, which vertex and clipper counters forbid (07076)
 * @param deviceGroup whether it spans several physical devices
 */
public record DeviceTraits(
        DeviceInfo info,
        List<QueueFamily> families,
        boolean unseenSwapchains,
        boolean events,
        boolean statistics,
        boolean meshShaders,
        boolean deviceGroup) {}
