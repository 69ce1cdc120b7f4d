package io.gpupass.vulkan.submit;

import io.gpupass.model.draws.DrawSample;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.readback.PendingRead;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.Step;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Replay} that adds the samples of draws to the read. */
final class SampleReplay {
    private final DeviceContext device;

    /** The read whose last row is the pass that is running. It is null if that pass has no row. */
    private @Nullable PendingRead read;

    /** The recording whose samples were included last, and where they land. */
    private @Nullable Recording included;

    private PendingRead.@Nullable Slice slice;

    SampleReplay(DeviceContext device) {
        this.device = device;
    }

    void begin() {
        read = null;
        included = null;
    }

    /** The samples that follow belong to the last row of this read, or to no pass that is timed. */
    void belongTo(@Nullable PendingRead pass) {
        read = pass;
    }

    /** {@code readable} is false if this run of the recording leaves no usable timestamps. */
    void add(Recording recording, Step step, boolean readable) {
        Recording holder = recording.samples();
        if (!readable || read == null || holder == null) {
            return;
        }
        if (recording != included || slice == null) {
            included = recording;
            slice = read.includeSamples(holder);
        }
        long turn = step.turn();
        if (recording.submits() > 1 && turn != DrawSample.EVERY_FRAME) {
            // The same stretch is measured in every run, so it must not stand for other frames as well.
            turn = DrawSample.EVERY_FRAME;
            device.health().say(VulkanCause.DRAWS_RUN_AGAIN);
        }
        if (slice.covers(step)) {
            read.addSample(slice, step, turn);
        } else {
            device.health().say(VulkanCause.DRAWS_NO_QUERIES);
        }
    }
}
