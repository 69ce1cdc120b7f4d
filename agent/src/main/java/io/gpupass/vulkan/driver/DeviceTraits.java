package io.gpupass.vulkan.driver;

import io.gpupass.model.DeviceInfo;
import java.util.List;

/**
 * What capture must know of a device.
 *
 * @param hostReset whether queries can be reset from the host
 * @param unseenSwapchains whether it may have swapchains from before a late attach
 * @param events whether events can be created: a portability subset may lack them
 * @param statistics whether the pipeline statistics feature is enabled
 * @param meshShaders whether the host may draw meshes, which vertex and clipper counters forbid (07076)
 * @param deviceGroup whether it spans several physical devices
 */
public record DeviceTraits(
        DeviceInfo info,
        List<QueueFamily> families,
        Driver driver,
        boolean hostReset,
        boolean unseenSwapchains,
        boolean events,
        boolean statistics,
        boolean meshShaders,
        boolean deviceGroup) {

    /** True if results are read with {@code vkGetQueryPoolResults}, so that nothing is added to the host's submits. */
    public boolean readsDirectly() {
        return hostReset && driver.neverBlocks();
    }

    /** True on lavapipe, which takes a timestamp only together with the rasteriser's next work. */
    public boolean defersTimestamps() {
        return info.name().startsWith("llvmpipe");
    }

    /**
     * How many queries beyond its own a timestamp may write after a multiview pass. Lavapipe goes on writing one for each
     * view until the next render pass begins, and has six views at most.
     */
    public int spilledQueries() {
        return defersTimestamps() ? 5 : 0;
    }

    /** False for a family without timestamps (00829), and for one that would need a copy and cannot make it. */
    public boolean canTime(QueueFamily family) {
        return family.validBits() > 0 && (family.canCopyQueries() || readsDirectly());
    }
}
