package io.gpupass.vulkan.submit;

import io.gpupass.frames.FrameEnds;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.frames.StatusNotes;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.Recording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans how the results of one queue's submit will be read, and makes the plan count once the submit has succeeded.
 *
 * <p>A direct read adds nothing to the submit. A copy stands at the end of a batch, where no pass can be suspended
 * (06015), and before any semaphore is signalled. So the host cannot learn that a recording is free for another queue
 * before the agent has copied it.
 */
@SuppressWarnings("NullAway.Init") // It has a submission from plan() on.
final class Planner {
    final QueueReads queue;
    final Replay replay;
    private final DeviceContext device;
    private final HostBuffers buffers;
    private final Frames frames;
    private final List<QueueReads> allQueues;
    private final LabelStack regionsBeforeSubmit;
    private final StatusNotes.Note unseenBuffers;
    private Submission submission;

    /** Every run of a recording in the submit, secondaries included. */
    private final List<Recording> runs = new ArrayList<>();

    /** True if the submit has a recording that may still be running on another queue. */
    private boolean overlapsOtherQueue;

    // These are what survey() has found in the group of batches that is being planned.
    private boolean needsCopy;
    private boolean hasWork;
    private boolean mayMoveToOtherQueue;

    /** The batch that a copy must follow, or -1 if none has a timestamp. */
    private int lastStampedBatch;

    Planner(
            QueueReads queue,
            List<QueueReads> allQueues,
            DeviceContext device,
            HostBuffers buffers,
            Frames frames,
            StatusNotes.Note unseenBuffers) {
        this.queue = queue;
        this.allQueues = allQueues;
        this.device = device;
        this.buffers = buffers;
        this.frames = frames;
        this.unseenBuffers = unseenBuffers;
        regionsBeforeSubmit = new LabelStack(device.labels);
        replay = new Replay(device, queue);
    }

    void plan(Submission newSubmission, long nowNanos) {
        submission = newSubmission;
        overlapsOtherQueue = false;
        regionsBeforeSubmit.copyFrom(replay.bufferRegions);
        frames.beginsAnew();
        FrameEnds ends = frames.ends;
        boolean anyWork = false;
        for (int from = 0, batch = 0, last = submission.batches() - 1; batch <= last; batch++) {
            boolean marked = ends.endsAt(submission.mark(batch));
            if (marked || batch == last || submission.signals(batch)) {
                BatchGroup group = planGroup(from, batch, nowNanos);
                anyWork |= hasWork;
                if (marked || (batch == last && anyWork && ends.endsAtSubmit())) {
                    group.endsFrame = true;
                    frames.closeFrame();
                }
                from = batch + 1;
            }
        }
        if (overlapsOtherQueue) {
            // The recording's reset could otherwise overtake a wait for the other queue. That queue's copy would then
            // wait for this run's timestamps, and this run for the signal that follows the copy.
            submission.waitAtAllStages();
        }
    }

    void commit(long nowNanos) {
        boolean traced = frames.ends.endsAtPresent();
        for (int batch = 0; !queue.planned.isEmpty(); ) {
            BatchGroup group = queue.planned.removeFirst();
            frames.submitted(group.submit, group.passes);
            if (group.endsFrame) {
                frames.end(nowNanos);
            } else if (group.submit.hasWork()) {
                frames.worked(group.passes, nowNanos);
            }
            for (; traced && batch <= group.lastBatch; batch++) {
                submission.traceSemaphores(batch, frames.signals);
            }
            queue.submitted(group);
        }
        frames.signals.endSubmit();
        runs.clear();
    }

    /** A submit that fails has had no effect on the device, and has none here. */
    void rollBack() {
        while (!queue.planned.isEmpty()) {
            BatchGroup group = queue.planned.removeLast();
            group.giveUp();
            frames.cancel(group.submit);
            queue.giveBack(group);
            queue.serial--;
        }
        runs.forEach(recording -> recording.submits--);
        runs.clear();
        replay.bufferRegions.copyFrom(regionsBeforeSubmit);
    }

    private BatchGroup planGroup(int from, int to, long nowNanos) {
        queue.serial++;
        needsCopy = !device.traits.readsDirectly();
        hasWork = false;
        mayMoveToOtherQueue = false;
        lastStampedBatch = -1;
        boolean timed = device.traits.canTime(queue.family);
        for (int batch = from; timed && batch <= to; batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                survey(buffers.finished(submission.buffer(batch, i), queue.family), batch);
            }
        }
        BatchGroup group = beginGroup(frames.begin(hasWork, false, nowNanos));
        group.lastBatch = to;
        if (mayMoveToOtherQueue && !group.isAwaited) {
            // Without a read, only a fence can tell another queue that this run is over.
            queue.fences.request();
        }
        replay.begin(group);
        for (int batch = from; batch <= to; batch++) {
            int count = submission.buffers(batch);
            for (int i = 0; timed && i < count; i++) {
                replay(submission.buffer(batch, i), group);
            }
            if (!timed && count > 0) {
                group.submit.noteUnseenBuffer();
            }
        }
        replay.dropSuspended();
        prepareRead(group);
        return group;
    }

    /** Finds what must be known before the batches are replayed, and tells each recording to expect a run. */
    private void survey(@Nullable Recording recording, int batch) {
        if (recording == null) {
            return;
        }
        if (!recording.simultaneous
                && recording.canRunAgain()
                && recording.isPending()
                && device.traits.readsDirectly()) {
            // A reset from the host would now disturb the earlier run, so copies take over for this recording.
            recording.simultaneous = true;
            allQueues.forEach(any -> any.spoilReadsOf(recording, true, VulkanCause.STILL_PENDING));
        }
        if (recording.stamps.count > 0) {
            lastStampedBatch = batch;
            if (recording.simultaneous) {
                needsCopy |= recording.canRunAgain();
                lookAtOtherQueues(recording);
            }
        }
        runs.add(recording);
        recording.runsLeft++;
        hasWork |= recording.hasWork;
        for (int i = 0; i < recording.secondaries.size(); i++) {
            survey(recording.secondaries.get(i), batch);
        }
    }

    /** If a simultaneous-use recording may still be running on another queue, the results of both runs are spoiled. */
    private void lookAtOtherQueues(Recording recording) {
        recording.runsElsewhere = false;
        for (int i = 0; i < allQueues.size(); i++) {
            QueueReads other = allQueues.get(i);
            mayMoveToOtherQueue |= other != queue && other.family.index() == queue.family.index();
            if (other != queue && !other.isComplete(recording.lastRunOn(other.index))) {
                other.spoilReadsOf(recording, false, VulkanCause.TWO_QUEUES);
                other.fences.request();
                queue.fences.request();
                recording.runsElsewhere = true;
                overlapsOtherQueue = true;
            }
        }
        recording.ranOn(queue.index, queue.serial);
    }

    /** Begins a group, which is awaited if the surveyed batches have something to read and it can be read. */
    private BatchGroup beginGroup(PendingSubmit submit) {
        boolean wanted = lastStampedBatch >= 0 && frames.claimSlot(submit, false);
        if (wanted && needsCopy && !submission.canAppend(lastStampedBatch)) {
            device.health.say(VulkanCause.DEVICE_MASKS);
            wanted = false;
        }
        BatchGroup group = queue.plan(wanted && needsCopy);
        group.begin(submit, wanted && (!needsCopy || group.copy != null));
        return group;
    }

    private void replay(long handle, BatchGroup group) {
        Recording recording = buffers.finished(handle, queue.family);
        if (recording != null) {
            replay.runPrimary(recording);
            return;
        }
        replay.dropSuspended();
        if (buffers.overflowed && buffers.get(handle) == null) {
            // A buffer that the agent has no room to follow counts as one dropped pass.
            group.passes++;
            group.submit.dropPasses(1, VulkanCause.BUFFERS_FULL);
        } else {
            unseenBuffers.set(true);
            group.submit.noteUnseenBuffer();
        }
    }

    private void prepareRead(BatchGroup group) {
        try {
            if (group.entries > 0) {
                group.prepare(submission, lastStampedBatch);
                group.submit.reserve(group.entries);
                return;
            }
        } catch (GpuException e) {
            device.failed(e);
            group.submit.dropPasses(group.entries, null);
        }
        group.giveUp();
        group.releaseQueries();
    }
}
