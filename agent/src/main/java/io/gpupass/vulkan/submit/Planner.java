package io.gpupass.vulkan.submit;

import io.gpupass.frames.FrameEnds;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.frames.StatusNotes;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.TrackedBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Plans how the results of one queue's submit will be read, and makes the plan count once the submit has succeeded.
 *
 * <p>A direct read adds nothing to the submit. A copy stands at the end of a batch, where no pass can be suspended
 * (06015), and before any semaphore is signalled. So the host cannot learn that a recording is free for another queue
 * before the agent has copied it.
 */
final class Planner {
    final QueueState queue;
    private final DeviceContext device;
    private final HostBuffers buffers;
    private final Frames frames;
    private final StatusNotes.Note unseenBuffers;
    private final Replay replay;
    private final LabelStack regionsBeforeSubmit;

    private @Nullable Submission planned;

    // These are what survey() has found in the group of batches that is being planned.
    private boolean needsCopy;
    private boolean hasWork;

    /** The batch that a copy must follow, or -1 if none has a timestamp. */
    private int lastStampedBatch;

    Planner(
            QueueState queue,
            DeviceContext device,
            HostBuffers buffers,
            Frames frames,
            StatusNotes.Note unseenBuffers) {

        this.queue = queue;
        this.device = device;
        this.buffers = buffers;
        this.frames = frames;
        this.unseenBuffers = unseenBuffers;
        regionsBeforeSubmit = new LabelStack(device.labels);
        replay = new Replay(device, queue);
    }

    /** Vulkan cannot be asked for a queue's family, but it is that of every command pool whose buffers it runs. */
    @Nullable
    QueueFamily findFamily(Submission submission) {
        QueueFamily family = device.onlyFamily(false);
        for (int batch = 0; batch < submission.batches(); batch++) {
            for (int i = 0; i < submission.buffers(batch) && family == null; i++) {
                TrackedBuffer buffer = buffers.get(submission.buffer(batch, i));
                family = buffer == null ? null : buffer.family();
                if (buffer == null || buffer.finished() == null) {
                    unseenBuffers.set(true);
                }
            }
        }
        return family;
    }

    void plan(Submission submission, long nowNanos) {
        queue.groupCount = 0;
        queue.overlapsOtherQueue = false;
        regionsBeforeSubmit.copyFrom(queue.bufferRegions);
        planned = submission;
        frames.beginsAnew();
        FrameEnds ends = frames.ends();
        boolean anyWork = false;
        int batches = submission.batches();
        for (int from = 0, batch = 0; batch < batches; batch++) {
            boolean marked = ends.endsAt(submission.mark(batch));
            boolean last = batch == batches - 1;
            if (marked || last || submission.signals(batch)) {
                BatchGroup group = planGroup(submission, from, batch, nowNanos);
                anyWork |= group.submit.hasWork();
                if (marked || (last && anyWork && ends.endsAtSubmit())) {
                    group.endsFrame = true;
                    frames.closeFrame();
                }
                from = batch + 1;
            }
        }
        if (queue.overlapsOtherQueue) {
            // The recording's reset could otherwise overtake a wait for the other queue. That queue's copy would then
            // wait for this run's timestamps, and this run for the signal that follows the copy.
            submission.waitAtAllStages();
        }
    }

    void commit(Object hostQueue, long nowNanos) {
        Submission traced = frames.ends().endsAtPresent() ? planned : null;
        for (int i = 0, batch = 0; i < queue.groupCount; i++) {
            BatchGroup group = queue.groups.get(i);
            group.commit(frames, queue.reads, nowNanos);
            for (; traced != null && batch <= group.lastBatch; batch++) {
                traced.traceSemaphores(batch, frames.signals());
            }
        }
        frames.signals().endSubmit();
        queue.hostQueue = hostQueue;
        queue.groupCount = 0;
    }

    /** A submit that fails has had no effect on the device, and has none here. */
    void rollBack() {
        for (int i = queue.groupCount - 1; i >= 0; i--) {
            queue.groups.get(i).rollBack(frames, queue.reads);
        }
        queue.serial -= queue.groupCount;
        queue.groupCount = 0;
        queue.bufferRegions.copyFrom(regionsBeforeSubmit);
    }

    private BatchGroup planGroup(Submission submission, int from, int to, long nowNanos) {
        QueueFamily family = queue.family;
        if (family == null || !device.traits.canTime(family)) {
            PendingSubmit untimed = frames.begin(false, false, nowNanos);
            for (int batch = from; batch <= to; batch++) {
                if (submission.buffers(batch) > 0) {
                    untimed.noteUnseenBuffer();
                }
            }
            return addGroup(untimed, to);
        }
        survey(submission, from, to, family);
        BatchGroup group = addGroup(frames.begin(hasWork, false, nowNanos), to);
        PendingRead read = acquireRead(submission, group.submit, family);
        replay.begin(group, read);
        for (int batch = from; batch <= to; batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                replay(submission.buffer(batch, i), group);
            }
        }
        replay.dropSuspended();
        if (read != null) {
            attach(read, group, submission);
        }
        return group;
    }

    private BatchGroup addGroup(PendingSubmit submit, int lastBatch) {
        if (queue.groupCount == queue.groups.size()) {
            queue.groups.add(new BatchGroup(submit));
        }
        BatchGroup group = queue.groups.get(queue.groupCount++);
        group.begin(submit, lastBatch, ++queue.serial);
        return group;
    }

    /** Finds what must be known before the batches are replayed, and tells each recording to expect a run. */
    private void survey(Submission submission, int from, int to, QueueFamily family) {
        needsCopy = !device.traits.readsDirectly();
        hasWork = false;
        lastStampedBatch = -1;
        for (int batch = from; batch <= to; batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                TrackedBuffer buffer = buffers.get(submission.buffer(batch, i));
                if (buffer != null) {
                    buffer.usedWith(family);
                    survey(buffer.finished(), batch);
                }
            }
        }
    }

    private void survey(@Nullable Recording recording, int batch) {
        if (recording == null) {
            return;
        }
        if (device.traits.readsDirectly() && recording.isSubmittedWhilePending()) {
            // A reset from the host would now disturb the earlier run, so copies take over for this recording.
            recording.simultaneous = true;
            for (int i = 0; i < queue.all.size(); i++) {
                queue.all.get(i).spoilReadsOf(recording, true, VulkanCause.STILL_PENDING);
            }
        }
        recording.expectRun();
        needsCopy |= recording.needsCopy();
        hasWork |= recording.hasWork;
        lastStampedBatch = recording.stamps > 0 ? batch : lastStampedBatch;
        for (int i = 0; i < recording.secondaries.size(); i++) {
            survey(recording.secondaries.get(i), batch);
        }
    }

    /** Returns null if the surveyed batches have nothing to read, or if it cannot be read. */
    private @Nullable PendingRead acquireRead(Submission submission, PendingSubmit submit, QueueFamily family) {
        if (lastStampedBatch < 0 || !frames.claimSlot(submit, false)) {
            return null;
        }
        if (!needsCopy) {
            return queue.reads.acquireDirect(family);
        }
        if (!submission.canAppend(lastStampedBatch)) {
            device.health.say(VulkanCause.DEVICE_MASKS);
            return null;
        }
        return queue.reads.acquireCopy(family);
    }

    private void replay(long handle, BatchGroup group) {
        TrackedBuffer buffer = buffers.get(handle);
        Recording recording = buffer == null ? null : buffer.finished();
        if (recording != null) {
            replay.run(recording);
            return;
        }
        replay.dropSuspended();
        if (buffer == null && buffers.hasOverflowed()) {
            // A buffer that the agent has no room to follow counts as one dropped pass.
            group.passes++;
            group.submit.dropPasses(1, VulkanCause.BUFFERS_FULL);
        } else {
            unseenBuffers.set(true);
            group.submit.noteUnseenBuffer();
        }
    }

    private void attach(PendingRead read, BatchGroup group, Submission submission) {
        try {
            if (read.passRows > 0) {
                read.prepare(device.gpu, submission, lastStampedBatch);
                group.readWith(read);
                return;
            }
        } catch (GpuException e) {
            device.failed(e);
            group.submit.dropPasses(read.passRows, null);
        }
        queue.reads.giveBack(read);
    }
}
