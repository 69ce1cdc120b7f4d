package io.gpupass.bench.workload;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.bench.workload.Shape.Recording;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.*;

/** Records a frame's passes, each thread into its own command buffers. */
final class Recorder {
    private final Shape shape;
    private final Pass work;
    private final @Nullable Timestamps timestamps;
    private final Label[] labels;
    private final VkCommandBufferBeginInfo begin;

    Recorder(Device device, Shape shape, Pass work, @Nullable Timestamps timestamps, boolean labelled) {
        this.shape = shape;
        this.work = work;
        this.timestamps = timestamps;
        labels = new Label[labelled ? shape.passes() : 0];
        Arrays.setAll(labels, pass -> new Label(device, Shape.label(pass)));
        begin = VkCommandBufferBeginInfo.calloc(device.arena())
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
            labels[pass].begin(commands);
        }
        work.record(commands);
        if (labels.length > 0) {
            Label.end(commands);
        }
        if (timestamps != null) {
            timestamps.after(commands, slot, pass);
        }
    }
}
