package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.OwnObjects.check;

import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.Readback;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A copy of query results in Vulkan. Its event is zero on a device without events. */
record LwjglReadback(Readbacks common, VkCommandBuffer commands, long event, long buffer, long offset, long mapped)
        implements Readback {
    private static final int COPY_FLAGS = VK10.VK_QUERY_RESULT_64_BIT | VK10.VK_QUERY_RESULT_WAIT_BIT;

    @Override
    public long commandBuffer() {
        return commands.address();
    }

    @Override
    public void begin() {
        if (event != 0) {
            check("vkResetEvent", VK10.vkResetEvent(commands.getDevice(), event));
        }
        check("vkBeginCommandBuffer", VK10.nvkBeginCommandBuffer(commands, common.beginInfo));
        if (event != 0) {
            // The event is already unset. The layer's best-practice checks miss a reset from the host, and would warn.
            VK10.vkCmdResetEvent(commands, event, VK10.VK_PIPELINE_STAGE_TRANSFER_BIT);
        }
        if (common.flushesFirst) {
            int all = VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
            VK10.nvkCmdPipelineBarrier(
                    commands, all, VK10.VK_PIPELINE_STAGE_HOST_BIT, 0, 1, common.hostBarrier, 0, 0, 0, 0);
        }
    }

    @Override
    public void fetch(QueryType type, long pool, int first, int count, int firstWord) {
        long start = (long) firstWord * Long.BYTES;
        long stride = (long) type.words * Long.BYTES;
        for (long at = start; at < start + count * stride; at += Long.BYTES) {
            MemoryUtil.memPutLong(mapped + at, 0);
        }
        VK10.vkCmdCopyQueryPoolResults(commands, pool, first, count, buffer, offset + start, stride, COPY_FLAGS);
    }

    @Override
    public void end() {
        int transfer = VK10.VK_PIPELINE_STAGE_TRANSFER_BIT;
        VK10.nvkCmdPipelineBarrier(
                commands, transfer, VK10.VK_PIPELINE_STAGE_HOST_BIT, 0, 1, common.hostBarrier, 0, 0, 0, 0);
        if (event != 0) {
            VK10.vkCmdSetEvent(commands, event, VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
        }
        check("vkEndCommandBuffer", VK10.vkEndCommandBuffer(commands));
    }

    @Override
    public boolean isDone() {
        int status = event == 0 ? VK10.VK_EVENT_RESET : VK10.vkGetEventStatus(commands.getDevice(), event);
        check("vkGetEventStatus", status);
        return status == VK10.VK_EVENT_SET;
    }

    @Override
    public long word(int index) {
        return MemoryUtil.memGetLong(mapped + (long) index * Long.BYTES);
    }
}
