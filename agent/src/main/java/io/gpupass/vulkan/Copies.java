package io.gpupass.vulkan;

import org.jspecify.annotations.Nullable;

/**
 * The life of the copies. One rides at the end of the host's own batch, and its event proves its words fresh. An event
 * does not prove that a command buffer has left the pending state, so every few copies a fence of ours follows, and
 * only that lets them be recorded again. Nothing here waits, but for {@link #awaitAll}.
 */
final class Copies {
    private static final int COPIES_PER_FENCE = 8;
    private static final int MIN_COPIES = 32;
    private static final int MAX_COPIES = 4096;
    private static final long MAX_BYTES = 128L << 20;
    private static final int MAX_UNASKED_FENCES = 4;
    private static final int MAX_FAILURES = 8;

    private final DeviceContext device;
    private final Frames frames;
    private final int words;
    private final long limit;
    private int created;
    private int failures;

    Copies(DeviceContext device, Frames frames) {
        this.device = device;
        this.frames = frames;
        words = Copy.words(device.options, device.traits.statistics());
        limit = Math.max(MIN_COPIES, Math.min(MAX_COPIES, MAX_BYTES / Long.BYTES / words));
    }

    /** Null, with the cause said, when there is none to be had. */
    @Nullable
    Copy acquire(QueueState lane, QueueFamily family) {
        // Making a round of them at once keeps a later change of rhythm from allocating.
        int wanted = lane.copies > 0 ? 1 : 2 * COPIES_PER_FENCE;
        if (lane.idle.isEmpty()) {
            try {
                // A queue's first round is outside the limit, or one busy queue could starve a later one for good.
                for (int i = 0; i < wanted && (wanted > 1 || created < limit) && failures < MAX_FAILURES; i++) {
                    Readback readback = device.gpu.createReadback(family.index(), words);
                    lane.idle.addLast(new Copy(readback, device.options, device.traits.statistics()));
                    lane.copies++;
                    created++;
                }
            } catch (GpuException e) {
                failures++;
                device.health.failed(e);
            }
        }
        Copy copy = lane.idle.pollFirst();
        if (copy == null) {
            lane.wantsFence = true;
            if (created >= limit) {
                device.health.say(Cause.READBACKS_FULL);
            }
            return null;
        }
        copy.clear();
        return copy;
    }

    /** It was not submitted after all. */
    void giveBack(QueueState lane, Copy copy) {
        lane.idle.addFirst(copy);
    }

    void submitted(QueueState lane, Copy copy) {
        lane.unread.addLast(copy);
        lane.copiesSinceFence++;
    }

    /** Called inside the host's call on the queue. Returns a fence that the caller is to submit, if one is due. */
    QueueState.@Nullable Fence dueFence(QueueState lane) {
        boolean due = lane.copiesSinceFence >= (device.traits.events() ? COPIES_PER_FENCE : 1);
        boolean asked = lane.wantsFence && lane.fences.size() < MAX_UNASKED_FENCES;
        return (due || asked) && !device.health.isLost() ? takeFence(lane) : null;
    }

    /** Needs no lock. */
    boolean submitFence(Object queue, QueueState.Fence fence) {
        try {
            device.gpu.submitFence(queue, fence.handle);
            return true;
        } catch (GpuException e) {
            device.health.failed(e);
            return false;
        }
    }

    void fenceSubmitted(QueueState lane, QueueState.Fence fence, boolean succeeded) {
        if (succeeded) {
            fence.serial = lane.serial;
            lane.fences.addLast(fence);
            lane.copiesSinceFence = 0;
            lane.wantsFence = false;
        } else {
            lane.idleFences.addLast(fence);
        }
    }

    /** Reads the copies that are complete, in order. */
    void harvest(QueueState lane) {
        try {
            while (!device.health.isLost() && (readNext(lane) || passFence(lane, 0))) {
                recycle(lane);
            }
        } catch (GpuException e) {
            device.health.failed(e);
            // Its slot is freed now; its queries and command buffer, when a fence proves it complete.
            abandonOldest(lane);
        }
        if (device.health.isLost()) {
            abandonAll(lane);
        }
    }

    /** Says whether all of ours on the queue is complete by the deadline. The caller has the right to use the queue. */
    boolean awaitAll(QueueState lane, long deadlineNanos) {
        Object queue = lane.queue;
        QueueState.Fence last = queue != null && lane.copiesSinceFence > 0 ? takeFence(lane) : null;
        if (queue != null && last != null) {
            fenceSubmitted(lane, last, submitFence(queue, last));
        }
        for (int failed = 0; !lane.fences.isEmpty() && !device.health.isLost(); ) {
            try {
                if (failed == MAX_FAILURES || !passFence(lane, Math.max(1, deadlineNanos - System.nanoTime()))) {
                    return false;
                }
            } catch (GpuException e) {
                // A wait that failed proves nothing.
                failed++;
                device.health.failed(e);
            }
        }
        return true;
    }

    /** The device is lost or ends: the frames of its unread copies count as dropped. */
    void abandonAll(QueueState lane) {
        for (Copy copy : lane.unread) {
            PendingFrame frame = copy.frame;
            boolean decisive = frame != null && frame.ended && !frame.dropped && !frame.skipped && !frame.setAside;
            if (decisive && !device.health.isLost()) {
                device.health.say(Cause.UNFINISHED);
            }
            abandon(copy);
        }
    }

    private void abandonOldest(QueueState lane) {
        for (Copy copy : lane.unread) {
            if (copy.frame != null) {
                abandon(copy);
                lane.wantsFence = true;
                return;
            }
        }
    }

    private void abandon(Copy copy) {
        PendingFrame frame = copy.frame;
        if (frame != null) {
            copy.frame = null;
            frame.dropped = true;
            frames.release(frame);
        }
    }

    private boolean readNext(QueueState lane) {
        Copy copy = lane.unread.peekFirst();
        QueueFamily family = lane.family;
        if (copy == null || family == null || (copy.serial > lane.fencedSerial && !copy.readback.isDone())) {
            return false;
        }
        lane.spent.addLast(lane.unread.removeFirst());
        lane.completedSerial = Math.max(lane.completedSerial, copy.serial);
        copy.addReaders(-1);
        PendingFrame frame = copy.frame;
        if (frame != null) {
            copy.frame = null;
            if (copy.tainted) {
                frame.raw.droppedPasses += copy.rowCount();
                frame.causes.add(Cause.TWO_QUEUES);
            } else {
                copy.readInto(frame.raw, lane.index, family.validBits());
            }
            frame.raw.harvestNanos = device.gpu.nanoTime();
            frames.release(frame);
        }
        return true;
    }

    private boolean passFence(QueueState lane, long timeoutNs) {
        QueueState.Fence fence = lane.fences.peekFirst();
        Copy unread = lane.unread.peekFirst();
        // While an earlier copy's event is unset there is no point in asking.
        boolean behindUnread = fence != null && unread != null && unread.serial <= fence.serial;
        if (fence == null
                || (behindUnread && device.traits.events() && timeoutNs == 0)
                || !device.gpu.awaitFence(fence.handle, timeoutNs)) {
            return false;
        }
        lane.idleFences.addLast(lane.fences.removeFirst());
        lane.fencedSerial = fence.serial;
        lane.completedSerial = Math.max(lane.completedSerial, fence.serial);
        return true;
    }

    private static void recycle(QueueState lane) {
        while (!lane.spent.isEmpty() && lane.spent.getFirst().serial <= lane.fencedSerial) {
            lane.idle.addLast(lane.spent.removeFirst());
        }
    }

    private QueueState.@Nullable Fence takeFence(QueueState lane) {
        try {
            QueueState.Fence fence = lane.idleFences.pollLast();
            return fence != null ? fence : new QueueState.Fence(device.gpu.createFence());
        } catch (GpuException e) {
            device.health.failed(e);
            return null;
        }
    }
}
