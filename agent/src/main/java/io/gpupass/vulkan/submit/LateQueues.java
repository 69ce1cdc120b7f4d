package io.gpupass.vulkan.submit;

import io.gpupass.frames.StatusNotes;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deals with queues and command buffers that the host made before the agent was attached. */
final class LateQueues {
    private static final String UNSEEN_BUFFERS = "Command buffers that were recorded before the agent was attached, or"
            + " by native code, are untimed until they are recorded again.";
    private static final String UNKNOWN_QUEUE = "A queue that the program got before the agent was attached is"
            + " untimed, because its family is not known.";

    private final DeviceContext device;
    private final HostBuffers buffers;
    private final StatusNotes.Note unseenBuffers;
    private final StatusNotes.Note unknownQueue;
    private final Set<QueueState> unknown = new HashSet<>();

    LateQueues(DeviceContext device, HostBuffers buffers, StatusNotes notes) {
        this.device = device;
        this.buffers = buffers;
        unseenBuffers = notes.newNote(UNSEEN_BUFFERS, false);
        unknownQueue = notes.newNote(UNKNOWN_QUEUE, true);
    }

    void unseenBufferSubmitted() {
        unseenBuffers.set(true);
    }

    /**
     * Vulkan cannot be asked for a queue's family, but it is that of every command pool whose buffers the queue runs.
     */
    @Nullable
    QueueFamily findFamily(Submission submission) {
        QueueFamily family = device.onlyFamily(false);
        for (int batch = 0; batch < submission.batches(); batch++) {
            for (int i = 0; i < submission.buffers(batch) && family == null; i++) {
                TrackedBuffer buffer = buffers.get(submission.buffer(batch, i));
                family = buffer == null ? null : buffer.family();
                if (buffer == null || buffer.finished() == null) {
                    unseenBufferSubmitted();
                }
            }
        }
        return family;
    }

    /** Sets the queue's family, and keeps the note in {@code Status} about unknown ones up to date. */
    void setFamily(QueueState queue, @Nullable QueueFamily family) {
        queue.setFamily(family);
        if (family == null) {
            unknown.add(queue);
        } else {
            unknown.remove(queue);
        }
        unknownQueue.set(!unknown.isEmpty());
    }
}
