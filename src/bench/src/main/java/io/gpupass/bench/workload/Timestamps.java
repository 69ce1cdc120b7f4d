package io.gpupass.bench.workload;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Queries;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.*;

/** The floor: timestamps as a careful engine writes them, with one reset a frame and no wait but the frame's fence. */
final class Timestamps {
    private final Device device;
    private final boolean copied;
    private final int[] beginQuery;
    private final int[] endQuery;
    private final int queries;
    private final long pool;
    private final Buffer results;
    private final VkMemoryBarrier.Buffer toHost;
    private final long tickMask;
    private final long[] ticks;
    private long frames;

    Timestamps(Device device, Shape shape, Stamps stamps) {
        this.device = device;
        // On lavapipe vkGetQueryPoolResults waits for the whole device, even without the wait flag.
        copied = stamps == Stamps.PAIRS_COPIED || device.properties().deviceType() == VK_PHYSICAL_DEVICE_TYPE_CPU;
        tickMask = -1L >>> (Long.SIZE - device.queue().family().timestampValidBits());
        beginQuery = new int[shape.passes()];
        endQuery = new int[shape.passes()];
        ticks = new long[shape.passes()];
        int next = 0;
        for (int buffer = 0; buffer < shape.buffers(); buffer++) {
            for (int pass = shape.firstPass(buffer); pass < shape.firstPass(buffer + 1); pass++) {
                boolean shares = stamps == Stamps.SHARED && pass > shape.firstPass(buffer);
                beginQuery[pass] = shares ? endQuery[pass - 1] : next++;
                endQuery[pass] = next++;
            }
        }
        queries = next;
        pool = Queries.create(device, VK_QUERY_TYPE_TIMESTAMP, queries * Renderer.IN_FLIGHT)
                .handle();
        results = Buffer.create(device, (int) offset(Renderer.IN_FLIGHT));
        toHost = VkMemoryBarrier.calloc(1, device.arena())
                .sType$Default()
                .srcAccessMask(VK_ACCESS_TRANSFER_WRITE_BIT)
                .dstAccessMask(VK_ACCESS_HOST_READ_BIT);
    }

    void before(VkCommandBuffer commands, int slot, int pass) {
        if (pass == 0) {
            vkCmdResetQueryPool(commands, pool, slot * queries, queries);
        }
        if (pass == 0 || beginQuery[pass] != endQuery[pass - 1]) {
            vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool, slot * queries + beginQuery[pass]);
        }
    }

    void after(VkCommandBuffer commands, int slot, int pass) {
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, slot * queries + endQuery[pass]);
    }

    void endFrame(VkCommandBuffer commands, int slot) {
        if (copied) {
            int flags = VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT;
            vkCmdCopyQueryPoolResults(
                    commands, pool, slot * queries, queries, results.handle(), offset(slot), Long.BYTES, flags);
            vkCmdPipelineBarrier(
                    commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, toHost, null, null);
        }
    }

    /** Adds up a frame whose fence has signalled. */
    void read(int slot) {
        long address = MemoryUtil.memAddress(results.bytes()) + offset(slot);
        if (!copied) {
            check(nvkGetQueryPoolResults(
                    device.vk(),
                    pool,
                    slot * queries,
                    queries,
                    offset(1),
                    address,
                    Long.BYTES,
                    VK_QUERY_RESULT_64_BIT));
        }
        for (int pass = 0; pass < ticks.length; pass++) {
            long begin = MemoryUtil.memGetLong(address + (long) beginQuery[pass] * Long.BYTES);
            long end = MemoryUtil.memGetLong(address + (long) endQuery[pass] * Long.BYTES);
            ticks[pass] += (end - begin) & tickMask;
        }
        frames++;
    }

    /** The mean time of each pass since the last call. */
    double[] takePassNs() {
        double periodNs = device.timestampPeriodNs();
        double[] means = new double[ticks.length];
        for (int pass = 0; pass < ticks.length; pass++) {
            means[pass] = ticks[pass] * periodNs / frames;
            ticks[pass] = 0;
        }
        frames = 0;
        return means;
    }

    private long offset(int slot) {
        return (long) slot * queries * Long.BYTES;
    }
}
