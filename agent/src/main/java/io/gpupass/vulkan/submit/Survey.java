package io.gpupass.vulkan.submit;

import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.TrackedBuffer;
import org.jspecify.annotations.Nullable;

/** A first look at a group of batches, for what must be known before they are replayed. One queue reuses it. */
final class Survey {
    private final HostBuffers buffers;
    private boolean hasPasses;
    private boolean hasWork;
    private int lastStampedBatch;

    Survey(HostBuffers buffers) {
        this.buffers = buffers;
    }

    /** Looks at the batches {@code from} to {@code to}, and tells each of their recordings to expect a run. */
    void take(Submission submission, int from, int to, QueueFamily family) {
        hasPasses = false;
        hasWork = false;
        lastStampedBatch = -1;
        for (int batch = from; batch <= to; batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                TrackedBuffer buffer = buffers.get(submission.buffer(batch, i));
                if (buffer != null) {
                    buffer.usedWith(family);
                    add(buffer.finished(), batch);
                }
            }
        }
    }

    boolean hasPasses() {
        return hasPasses;
    }

    /** True if there are render, compute or ray-tracing passes. */
    boolean hasWork() {
        return hasWork;
    }

    /** The batch that a copy must follow, or -1 if none has a timestamp. */
    int lastStampedBatch() {
        return lastStampedBatch;
    }

    private void add(@Nullable Recording recording, int batch) {
        if (recording == null) {
            return;
        }
        recording.expectRun();
        hasPasses |= recording.passes() > 0;
        hasWork |= recording.hasWork();
        lastStampedBatch = recording.stamps() > 0 ? batch : lastStampedBatch;
        for (int i = 0; i < recording.secondaryCount(); i++) {
            add(recording.secondary(i), batch);
        }
    }
}
