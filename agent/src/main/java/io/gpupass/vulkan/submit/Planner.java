package io.gpupass.vulkan.submit;

import io.gpupass.frames.FrameEnds;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.readback.PendingRead;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.TrackedBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans how the results of one queue's submit will be read, and makes the plan count once the submit has succeeded.
 *
 * <p>A direct read adds nothing to the submit. A copy stands at the end of a batch, where no pass can be suspended
 * (06015), and before any semaphore is signalled. So the host cannot learn that a recording is free for another queue
 * before the agent has copied it.
 */
final class Planner {
    private final QueueState queue;
    private final DeviceContext device;
    private final HostBuffers buffers;
    private final Frames frames;
    private final LateQueues late;
    private final Replay replay;
    private final Survey survey;
    private @Nullable Submission planned;

    Planner(
            QueueState queue,
            List<QueueState> allQueues,
            DeviceContext device,
            HostBuffers buffers,
            Frames frames,
            LateQueues late) {
        this.queue = queue;
        this.device = device;
        this.buffers = buffers;
        this.frames = frames;
        this.late = late;
        replay = new Replay(device, queue, allQueues);
        survey = new Survey(buffers, allQueues, device.traits().readsDirectly());
    }

    QueueState queue() {
        return queue;
    }

    void plan(Submission submission, long nowNanos) {
        queue.beginSubmit();
        planned = submission;
        frames.beginsAnew();
        FrameEnds ends = frames.ends();
        boolean hasWork = false;
        int batches = submission.batches();
        for (int from = 0, batch = 0; batch < batches; batch++) {
            boolean marked = ends.endsAt(submission.mark(batch));
            boolean last = batch == batches - 1;
            if (marked || last || submission.signals(batch)) {
                BatchGroup group = planGroup(submission, from, batch, nowNanos);
                hasWork |= group.submit().hasWork();
                if (marked || (last && hasWork && ends.endsAtSubmit())) {
                    group.endFrame(frames);
                }
                from = batch + 1;
            }
        }
        if (queue.overlapsOtherQueue()) {
            // The recording's reset could otherwise overtake a wait for the other queue. That queue's copy would then
            // wait for this run's timestamps, and this run for the signal that follows the copy.
            submission.waitAtAllStages();
        }
    }

    void commit(Object hostQueue, long nowNanos) {
        Submission traced = frames.ends().endsAtPresent() ? planned : null;
        for (int i = 0, batch = 0; i < queue.groupCount(); i++) {
            BatchGroup group = queue.group(i);
            group.commit(frames, queue.reads(), nowNanos);
            for (; traced != null && batch <= group.lastBatch(); batch++) {
                traced.traceSemaphores(batch, frames.signals());
            }
        }
        frames.signals().endSubmit();
        queue.commitSubmit(hostQueue);
    }

    /** A submit that fails has had no effect on the device, and has none here. */
    void rollBack() {
        for (int i = queue.groupCount() - 1; i >= 0; i--) {
            queue.group(i).rollBack(frames, queue.reads());
        }
        queue.rollBackSubmit();
    }

    private BatchGroup planGroup(Submission submission, int from, int to, long nowNanos) {
        QueueFamily family = queue.family();
        if (family == null || !device.traits().canTime(family)) {
            PendingSubmit untimed = frames.begin(false, false, nowNanos);
            for (int batch = from; batch <= to; batch++) {
                if (submission.buffers(batch) > 0) {
                    untimed.noteUnseenBuffer();
                }
            }
            return queue.addGroup(untimed, to);
        }
        survey.take(submission, from, to, family);
        BatchGroup group = queue.addGroup(frames.begin(survey.hasWork(), false, nowNanos), to);
        PendingRead read = acquireRead(submission, group.submit(), family);
        replay.begin(group, read);
        for (int batch = from; batch <= to; batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                replay(submission.buffer(batch, i), group);
            }
        }
        replay.end();
        if (read != null) {
            attach(read, group, submission);
        }
        return group;
    }

    /** Returns null if the surveyed batches have nothing to read, or if it cannot be read. */
    private @Nullable PendingRead acquireRead(Submission submission, PendingSubmit submit, QueueFamily family) {
        if (survey.lastStampedBatch() < 0 || !frames.claimSlot(submit)) {
            return null;
        }
        if (!survey.needsCopy()) {
            return queue.reads().acquireDirect(family);
        }
        if (!submission.canAppend(survey.lastStampedBatch())) {
            device.health().say(VulkanCause.DEVICE_MASKS);
            return null;
        }
        return queue.reads().acquireCopy(family);
    }

    private void replay(long handle, BatchGroup group) {
        TrackedBuffer buffer = buffers.get(handle);
        Recording recording = buffer == null ? null : buffer.finished();
        if (recording != null) {
            replay.run(recording);
            return;
        }
        replay.unknownBuffer();
        if (buffer == null && buffers.hasOverflowed()) {
            group.addUntrackedBuffer();
        } else {
            late.unseenBufferSubmitted();
            group.submit().noteUnseenBuffer();
        }
    }

    private void attach(PendingRead read, BatchGroup group, Submission submission) {
        try {
            if (read.rowCount() > 0) {
                read.prepare(device.gpu(), submission, survey.lastStampedBatch());
                group.readWith(read);
                return;
            }
        } catch (GpuException e) {
            device.failed(e);
            group.drop(read.rowCount(), null);
        }
        queue.reads().giveBack(read);
    }
}
