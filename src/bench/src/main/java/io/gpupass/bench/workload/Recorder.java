package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Scope.check;
import static org.lwjgl.vulkan.EXTDebugUtils.vkCmdBeginDebugUtilsLabelEXT;
import static org.lwjgl.vulkan.EXTDebugUtils.vkCmdEndDebugUtilsLabelEXT;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.bench.workload.Shape.Recording;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.*;

/** Records a frame's passes, each thread into its own command buffers. */
final class Recorder {
    private final Shape shape;
    private final Pass work;
    private final @Nullable Timestamps timestamps;
    private final VkDebugUtilsLabelEXT[] labels;
    private final VkCommandBufferBeginInfo begin;

    Recorder(Scope scope, Shape shape, Pass work, @Nullable Timestamps timestamps, boolean labelled) {
        this.shape = shape;
        this.work = work;
        this.timestamps = timestamps;
        labels = new VkDebugUtilsLabelEXT[labelled ? shape.passes() : 0];
        for (int pass = 0; pass < labels.length; pass++) {
            ByteBuffer name = MemoryUtil.memUTF8(Shape.label(pass));
            scope.onClose(() -> MemoryUtil.memFree(name));
            labels[pass] =
                    scope.keep(VkDebugUtilsLabelEXT.calloc()).sType$Default().pLabelName(name);
        }
        begin = scope.keep(VkCommandBufferBeginInfo.calloc())
                .sType$Default()
                .flags(shape.recording() == Recording.ONCE ? 0 : VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    }

    void record(Slot slot, int thread) {
        slot.recycle(thread);
        for (int buffer = shape.firstBuffer(thread); buffer < shape.firstBuffer(thread + 1); buffer++) {
            VkCommandBuffer commands = slot.buffer(buffer);
            check(vkBeginCommandBuffer(commands, begin));
            work.bind(commands);
            int end = shape.firstPass(buffer + 1);
            for (int pass = shape.firstPass(buffer); pass < end; pass++) {
                recordPass(commands, slot.index, pass);
            }
            if (timestamps != null && end == shape.passes()) {
                timestamps.endFrame(commands, slot.index);
            }
            check(vkEndCommandBuffer(commands));
        }
    }

    private void recordPass(VkCommandBuffer commands, int slot, int pass) {
        work.separate(commands);
        if (timestamps != null) {
            timestamps.before(commands, slot, pass);
        }
        if (labels.length > 0) {
            vkCmdBeginDebugUtilsLabelEXT(commands, labels[pass]);
        }
        work.record(commands);
        if (labels.length > 0) {
            vkCmdEndDebugUtilsLabelEXT(commands);
        }
        if (timestamps != null) {
            timestamps.after(commands, slot, pass);
        }
    }
}
