package io.gpupass.vulkan;

import io.gpupass.frames.FrameRing;
import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.List;

/** Follows a device's submits and presents. Its lock guards the frames, the copies and the queues' state. */
public final class Queues {
    /** The timing thread harvests only when no submit has done so for this long. */
    private static final long IDLE_NS = 15_000_000L;

    private static final long TEARDOWN_WAIT_NS = 2_000_000_000L;

    private final DeviceContext device;
    private final HostBuffers buffers;
    private final StatusNotes progress;
    private final FrameClock clock = new FrameClock();
    private final FrameEnds ends;
    private final Frames frames;
    private final Copies copies;
    private final LongMap<Planner> byHandle = new LongMap<>();
    private final List<QueueState> lanes = new ArrayList<>();
    private volatile long harvestedNanos;
    private volatile boolean closed;

    Queues(DeviceContext device, HostBuffers buffers, StatusNotes progress) {
        this.device = device;
        this.buffers = buffers;
        this.progress = progress;
        harvestedNanos = device.gpu.nanoTime();
        ends = new FrameEnds(device.options.frame(), device.traits.unseenSwapchains(), harvestedNanos);
        frames = new Frames(device, clock);
        copies = new Copies(device, frames);
    }

    public synchronized void queueGot(long handle, int family) {
        QueueState lane = planner(handle).lane;
        lane.family = device.family(family);
        progress.queueIsUnknown(lane.index, false);
        for (QueueState other : lanes) {
            if (other != lane && other.family != null && other.family.index() == family) {
                other.sharesFamily = true;
                lane.sharesFamily = true;
            }
        }
    }

    /** Several threads may submit to such a queue at once, so its order is not known. */
    public synchronized void sharedQueueGot(long handle) {
        planner(handle).lane.family = new QueueFamily(-1, false, false, 0);
        device.health.say(Cause.SHARED_QUEUE);
    }

    /** Before the host's submit. If it returns true, {@link #submitted} must follow. */
    public synchronized boolean submitting(long handle, Submission submission) {
        Planner planner = planner(handle);
        QueueFamily family = planner.lane.family;
        if (closed || device.health.isStopped() || (family != null && family.index() < 0)) {
            return false;
        }
        long now = device.gpu.nanoTime();
        harvest(now);
        if (device.health.isStopped()) {
            return false;
        }
        planner.plan(submission, now);
        return true;
    }

    /** After the host's submit, still inside its call. */
    public void submitted(long handle, Object queue, boolean succeeded) {
        QueueState lane;
        QueueState.Fence fence;
        synchronized (this) {
            Planner planner = planner(handle);
            lane = planner.lane;
            if (closed) {
                return;
            }
            if (!succeeded) {
                planner.rollBack(device.gpu.nanoTime());
                return;
            }
            lane.queue = queue;
            planner.commit(device.gpu.nanoTime(), clock);
            fence = copies.dueFence(lane);
        }
        if (fence != null) {
            // A driver may block in a submit, and other queues' threads must not wait for that.
            boolean submitted = copies.submitFence(queue, fence);
            synchronized (this) {
                copies.fenceSubmitted(lane, fence, submitted);
            }
        }
    }

    /** After a present, whatever its result: a frame that is not shown has still been drawn. */
    public synchronized void presented(long[] swapchains, int count, FrameMark mark) {
        long now = device.gpu.nanoTime();
        boolean partial = ends.isUndecided(now);
        if (ends.endsAtPresent(swapchains, count, mark) && !closed && !device.health.isStopped()) {
            progress.loading(frames.setAsideLoading(now));
            PendingFrame frame = frames.detach();
            frame.skipped |= partial;
            progress.frameEnded(frame, ends);
            frames.end(frame, now);
        }
    }

    public synchronized void swapchainCreated(long handle, long replaced) {
        ends.swapchainCreated(handle, replaced);
    }

    public synchronized void swapchainDestroyed(long handle) {
        ends.swapchainDestroyed(handle);
    }

    public synchronized void beginLabel(long handle, long textAddress) {
        planner(handle).lane.queueRegions.push(device.labels.at(textAddress));
    }

    public synchronized void endLabel(long handle) {
        planner(handle).lane.queueRegions.pop();
    }

    /** The calling thread has spent this long in one call. */
    public void blocked(Blocking kind, long nanos) {
        clock.blocked(kind, nanos);
    }

    FrameRing ring() {
        return frames.ring;
    }

    boolean isClosed() {
        return closed;
    }

    void harvestIfIdle(long nowNanos) {
        if (nowNanos - harvestedNanos > IDLE_NS) {
            harvestNow();
        }
    }

    /** Says whether any copy is still unread. */
    synchronized boolean harvestNow() {
        if (closed) {
            return false;
        }
        long before = harvestedNanos;
        harvest(before);
        boolean unread = false;
        for (int i = 0; i < lanes.size(); i++) {
            unread |= !lanes.get(i).unread.isEmpty();
        }
        return unread && !device.health.isLost();
    }

    /** Inside {@code vkDestroyDevice}, which owns every queue. Says whether our work is complete. */
    synchronized boolean awaitOwnWork() {
        long deadline = System.nanoTime() + TEARDOWN_WAIT_NS;
        boolean complete = true;
        for (QueueState lane : lanes) {
            complete &= device.health.isLost() || copies.awaitAll(lane, deadline);
        }
        return complete;
    }

    /** Frames that are not complete by now count as dropped. */
    synchronized void close() {
        if (!closed) {
            try {
                harvestNow();
                lanes.forEach(copies::abandonAll);
                if (!device.health.isStopped()) {
                    progress.explain(device.gpu.nanoTime(), true);
                    progress.leftOver(frames.open().skipped ? 0 : frames.open().passes);
                }
            } finally {
                closed = true;
            }
        }
    }

    private void harvest(long nowNanos) {
        harvestedNanos = nowNanos;
        for (int i = 0; i < lanes.size(); i++) {
            copies.harvest(lanes.get(i));
        }
    }

    private Planner planner(long handle) {
        Planner planner = byHandle.get(handle);
        if (planner == null) {
            QueueState lane = new QueueState(lanes.size(), device);
            lanes.add(lane);
            planner = new Planner(lane, device, buffers, frames, ends, copies, progress);
            byHandle.put(handle, planner);
        }
        return planner;
    }
}
