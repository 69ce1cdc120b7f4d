package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;

/** A query pool of the host's own. */
public record Queries(Device device, long handle, int count, int valuesPerQuery) {
    /** Vertex, clipper and fragment invocations, clipper primitives and compute invocations. */
    private static final int COUNTERS = VK_QUERY_PIPELINE_STATISTIC_VERTEX_SHADER_INVOCATIONS_BIT
            | VK_QUERY_PIPELINE_STATISTIC_CLIPPING_INVOCATIONS_BIT
            | VK_QUERY_PIPELINE_STATISTIC_CLIPPING_PRIMITIVES_BIT
            | VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT
            | VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT;

    public static Queries create(Device device, int type, int count) {
        int counters = type == VK_QUERY_TYPE_PIPELINE_STATISTICS ? COUNTERS : 0;
        VkQueryPoolCreateInfo info = VkQueryPoolCreateInfo.calloc(device.arena())
                .sType$Default()
                .queryType(type)
                .queryCount(count)
                .pipelineStatistics(counters);
        // The array overload, which does not go through nvkCreateQueryPool.
        long[] handle = new long[1];
        check(vkCreateQueryPool(device.vk(), info, null, handle));
        device.own(handle[0], it -> vkDestroyQueryPool(device.vk(), it, null));
        return new Queries(device, handle[0], count, Math.max(1, Integer.bitCount(counters)));
    }

    public void reset(VkCommandBuffer commands) {
        vkCmdResetQueryPool(commands, handle, 0, count);
    }

    /** Timestamps the body with queries {@code 2 * pair} and the next. Outside render passes only. */
    public void time(VkCommandBuffer commands, int pair, Runnable body) {
        timeInPass(commands, pair, () -> {
            // No dependency by the specification; without it lavapipe takes the stamp only after a dispatch or a copy.
            int top = VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
            vkCmdPipelineBarrier(commands, top, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, null, null, null);
            body.run();
        });
    }

    /** The same for draws. */
    public void timeInPass(VkCommandBuffer commands, int pair, Runnable body) {
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, handle, 2 * pair);
        body.run();
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, handle, 2 * pair + 1);
    }

    public void around(VkCommandBuffer commands, int query, int flags, Runnable body) {
        vkCmdBeginQuery(commands, handle, query, flags);
        body.run();
        vkCmdEndQuery(commands, handle, query);
    }

    /** Waits for all results. */
    public long[] read() {
        long[] values = new long[count * valuesPerQuery];
        check(vkGetQueryPoolResults(
                device.vk(),
                handle,
                0,
                count,
                values,
                (long) valuesPerQuery * Long.BYTES,
                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
        return values;
    }
}
