package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Scope.check;
import static org.lwjgl.vulkan.VK10.*;

import org.lwjgl.system.MemoryStack;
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
    private final Memory.Mapped results;
    private final VkMemoryBarrier.Buffer toHost;
    private final long[] ticks;
    private long frames;

    Timestamps(Device device, Scope scope, Shape shape, Stamps stamps) {
        this.device = device;
        // On lavapipe vkGetQueryPoolResults waits for the whole device, even without the wait flag.
        copied = stamps == Stamps.PAIRS_COPIED || device.software;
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
        VkDevice vk = device.vk;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var info = VkQueryPoolCreateInfo.calloc(stack)
                    .sType$Default()
                    .queryType(VK_QUERY_TYPE_TIMESTAMP)
                    .queryCount(queries * Renderer.IN_FLIGHT);
            pool = scope.create(out -> vkCreateQueryPool(vk, info, null, out), it -> vkDestroyQueryPool(vk, it, null));
        }
        results = new Memory(vk, scope).readbackBuffer(offset(Renderer.IN_FLIGHT));
        toHost = scope.keep(VkMemoryBarrier.calloc(1))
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
                    commands, pool, slot * queries, queries, results.buffer(), offset(slot), Long.BYTES, flags);
            vkCmdPipelineBarrier(
                    commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, toHost, null, null);
        }
    }

    /** Adds up a frame whose fence has signalled. */
    void read(int slot) {
        long address = results.address() + offset(slot);
        if (!copied) {
            check(nvkGetQueryPoolResults(
                    device.vk, pool, slot * queries, queries, offset(1), address, Long.BYTES, VK_QUERY_RESULT_64_BIT));
        }
        for (int pass = 0; pass < ticks.length; pass++) {
            long begin = MemoryUtil.memGetLong(address + (long) beginQuery[pass] * Long.BYTES);
            long end = MemoryUtil.memGetLong(address + (long) endQuery[pass] * Long.BYTES);
            ticks[pass] += (end - begin) & device.tickMask;
        }
        frames++;
    }

    /** The mean time of each pass since the last call. */
    double[] takePassNs() {
        double[] means = new double[ticks.length];
        for (int pass = 0; pass < ticks.length; pass++) {
            means[pass] = ticks[pass] * device.periodNs / frames;
            ticks[pass] = 0;
        }
        frames = 0;
        return means;
    }

    private long offset(int slot) {
        return (long) slot * queries * Long.BYTES;
    }
}
