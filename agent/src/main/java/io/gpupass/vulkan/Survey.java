package io.gpupass.vulkan;

import org.jspecify.annotations.Nullable;

/** A first look at a submit's batches, for what must be known before they are replayed. One queue reuses it. */
final class Survey {
    int passes;

    /** Whether there are render, compute or ray-tracing passes. */
    boolean hasWork;

    /** The batch that the copy must follow, or -1 if none has a timestamp. */
    int lastStampedBatch;

    private final DeviceContext device;
    private final HostBuffers buffers;
    private final StatusNotes progress;

    Survey(DeviceContext device, HostBuffers buffers, StatusNotes progress) {
        this.device = device;
        this.buffers = buffers;
        this.progress = progress;
    }

    /** Also counts each recording's runs, which the replay counts down again. */
    void take(Submission submission, int from, int to, QueueFamily family) {
        hasWork = false;
        passes = 0;
        lastStampedBatch = -1;
        for (int batch = from; batch <= to; batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                TrackedBuffer buffer = buffers.get(submission.buffer(batch, i));
                Recording recording = buffer == null ? null : buffer.finished();
                if (buffer != null && buffer.pool.family == null) {
                    buffer.pool.family = family;
                }
                if (recording != null) {
                    add(recording, batch);
                }
            }
        }
    }

    /** A queue's family cannot be asked for, but it is that of every command pool whose buffers it runs. */
    @Nullable
    QueueFamily learnFamily(QueueState lane, Submission submission) {
        lane.family = device.onlyFamily(false);
        for (int batch = 0; batch < submission.batches(); batch++) {
            for (int i = 0; i < submission.buffers(batch) && lane.family == null; i++) {
                TrackedBuffer buffer = buffers.get(submission.buffer(batch, i));
                lane.family = buffer == null ? null : buffer.pool.family;
                if (buffer == null || buffer.finished() == null) {
                    progress.unseenBufferSubmitted();
                }
            }
        }
        progress.queueIsUnknown(lane.index, lane.family == null);
        return lane.family;
    }

    private void add(Recording recording, int batch) {
        recording.runsLeft++;
        passes += recording.passes;
        hasWork |= recording.makesFrame;
        lastStampedBatch = recording.stamps > 0 ? batch : lastStampedBatch;
        for (int i = 0; i < recording.secondaries.size(); i++) {
            add(recording.secondaries.get(i), batch);
        }
    }
}
