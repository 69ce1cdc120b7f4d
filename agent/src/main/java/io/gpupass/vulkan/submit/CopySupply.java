package io.gpupass.vulkan.submit;

import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.ArrayDeque;

/** Creates the copies of one device, up to a limit on their memory. */
final class CopySupply {
    private static final int MIN_COPIES = 32;
    private static final int MAX_COPIES = 4096;
    private static final long MAX_BYTES = 128L << 20;
    private static final int MAX_FAILURES = 8;

    /** A queue gets this many at once, so that a later change in the program's rhythm allocates nothing. */
    private static final int FIRST_ROUND = 2 * QueueFences.COPIES_PER_FENCE;

    private final DeviceContext device;
    private final int words;
    private final long limit;
    private int created;
    private int failures;

    CopySupply(DeviceContext device) {
        this.device = device;
        int statisticsWords = device.traits.statistics() ? device.maxStamps / 2 * QueryType.ALL_STATISTICS.words : 0;
        words = device.maxStamps + statisticsWords + (device.draws == null ? 0 : DeviceDraws.MAX_STAMPS);
        limit = Math.max(MIN_COPIES, Math.min(MAX_COPIES, MAX_BYTES / Long.BYTES / words));
    }

    /**
     * Adds to a queue's idle copies, or logs why it cannot. A queue's first round is made whatever the limit, or one
     * busy queue could leave a later one without any for good.
     */
    void refill(ArrayDeque<BatchGroup> idle, QueueFamily family, boolean firstRound) {
        if (!firstRound && created >= limit) {
            device.health.say(VulkanCause.READBACKS_FULL);
            return;
        }
        try {
            for (int i = 0; i < (firstRound ? FIRST_ROUND : 1) && failures < MAX_FAILURES; i++) {
                idle.addFirst(new BatchGroup(device.gpu, device.gpu.createReadback(family.index(), words)));
                created++;
            }
        } catch (GpuException e) {
            failures++;
            device.failed(e);
        }
    }
}
