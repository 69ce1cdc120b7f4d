package io.gpupass.vulkan.submit;

import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A first look at a group of batches, for what must be known before they are replayed. One queue reuses it. */
final class Survey {
    private final HostBuffers buffers;
    private final List<QueueState> allQueues;
    private final boolean readsDirectly;
    private boolean needsCopy;
    private boolean hasWork;
    private int lastStampedBatch;

    Survey(HostBuffers buffers, List<QueueState> allQueues, boolean readsDirectly) {
        this.buffers = buffers;
        this.allQueues = allQueues;
        this.readsDirectly = readsDirectly;
    }

    /** Looks at the batches {@code from} to {@code to}, and tells each of their recordings to expect a run. */
    void take(Submission submission, int from, int to, QueueFamily family) {
        needsCopy = !readsDirectly;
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

    boolean needsCopy() {
        return needsCopy;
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
        if (readsDirectly && recording.isSubmittedWhilePending()) {
            // A reset from the host would now disturb the earlier run, so copies take over for this recording.
            recording.treatAsSimultaneous();
            for (int i = 0; i < allQueues.size(); i++) {
                allQueues.get(i).spoilReadsOf(recording, true, VulkanCause.STILL_PENDING);
            }
        }
        recording.expectRun();
        needsCopy |= recording.needsCopy();
        hasWork |= recording.hasWork();
        lastStampedBatch = recording.stamps() > 0 ? batch : lastStampedBatch;
        for (int i = 0; i < recording.secondaryCount(); i++) {
            add(recording.secondary(i), batch);
        }
    }
}
