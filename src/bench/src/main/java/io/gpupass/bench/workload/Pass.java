package io.gpupass.bench.workload;

import org.lwjgl.vulkan.VkCommandBuffer;

/** The work of one pass. Each pass waits for the one before, as in a frame whose passes feed each other. */
interface Pass {
    /** Binds what all passes of a command buffer use. */
    void bind(VkCommandBuffer commands);

    /** Records what must stand between two passes. */
    void separate(VkCommandBuffer commands);

    void record(VkCommandBuffer commands);

    /** The shader's loop count. At 0 a pass does next to nothing, through the very same calls. */
    void setSteps(int steps);
}
