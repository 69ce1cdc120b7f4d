package io.gpupass.vulkan.submit;

import io.gpupass.frames.Blocking;
import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameMark;
import io.gpupass.frames.Frames;
import io.gpupass.frames.StatusNotes;
import io.gpupass.support.LongMap;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.record.Recording;
import java.util.ArrayList;
import java.util.List;

/** Follows a device's submits and presents. Its lock is the device's lock: it guards the frames, reads and queues. */
public final class Queues {
    /** The timing thread harvests only when no submit has done so for this long. */
    private static final long IDLE_NS = 15_000_000L;

    private static final long TEARDOWN_WAIT_NS = 2_000_000_000L;

    /** A family without timestamps. It stands in for that of a queue to which several threads may submit at once. */
    private static final QueueFamily UNORDERED = new QueueFamily(Integer.MAX_VALUE, false, false, 0);

    private static final String UNSEEN_BUFFERS = "Command buffers that were recorded before the agent was attached, or"
            + " by native code, are untimed until they are recorded again.";
    private static final String UNKNOWN_QUEUE = "A queue that the program got before the agent was attached is"
            + " untimed, because its family is not known.";

    private final DeviceContext device;
    private final HostBuffers buffers;
    private final Frames frames;
    private final StatusNotes notes;
    private final CopySupply supply;
    private final StatusNotes.Note unseenBuffers;
    private final StatusNotes.Note unknownQueue;
    private final LongMap<Planner> byHandle = new LongMap<>();
    private final List<QueueReads> all = new ArrayList<>();
    private volatile long harvestedNanos;
    private volatile boolean closed;
    private volatile boolean hostHasWaited;

    public Queues(DeviceContext device, HostBuffers buffers, Frames frames, StatusNotes notes) {
        this.device = device;
        this.buffers = buffers;
        this.frames = frames;
        this.notes = notes;
        harvestedNanos = device.gpu.nanoTime();
        supply = new CopySupply(device);
        unseenBuffers = notes.newNote(UNSEEN_BUFFERS, false);
        unknownQueue = notes.newNote(UNKNOWN_QUEUE, true);
    }

    public synchronized void queueGot(long handle, int family) {
        setFamily(planner(handle).queue, device.family(family));
    }

    /** Several threads may submit to an internally synchronized queue at once, so its order is not known. */
    public synchronized void sharedQueueGot(long handle) {
        setFamily(planner(handle).queue, UNORDERED);
        device.health.say(VulkanCause.SHARED_QUEUE);
    }

    /** Call before the host's submit. If it returns true, {@link #submitted} must come before the queue's next one. */
    public synchronized boolean submitting(long handle, Submission submission) {
        long now = device.gpu.nanoTime();
        harvestedNanos = now;
        hostHasWaited = false;
        harvest(isTiming());
        Planner planner = planner(handle);
        if (!planner.queue.planned.isEmpty()) {
            // A fault has cut the last plan short. Its reads will never come, and must not hold up the resets below.
            planner.queue.planned.forEach(BatchGroup::releaseQueries);
        }
        if (device.draws != null || !planner.queue.family.isKnown()) {
            lookAtBuffers(planner.queue, submission);
        }
        if (isTiming()) {
            planner.plan(submission, now);
            return true;
        }
        if (device.traits.readsDirectly()) {
            // This submit goes unseen, and may overwrite queries that are still to be read.
            all.forEach(QueueReads::abandonAll);
        }
        return false;
    }

    /** Call after the host's submit, still inside its call. */
    public void submitted(long handle, boolean succeeded) {
        Planner planner;
        synchronized (this) {
            planner = planner(handle);
            if (closed) {
                return;
            }
            if (!succeeded) {
                planner.rollBack();
                return;
            }
            planner.commit(device.gpu.nanoTime());
            followFrame();
            if (!planner.queue.fences.isDue()) {
                return;
            }
        }
        planner.queue.fences.submit(planner.queue.serial);
    }

    /** Call after a present, whatever its result. {@code shown} is what {@link #shownBy} found for its semaphores. */
    public synchronized void presented(long[] swapchains, int count, FrameMark mark, long shown) {
        if (!closed) {
            frames.presented(swapchains, count, mark, shown, device.gpu.nanoTime());
            followFrame();
        }
    }

    /** Traces a semaphore that a present waits for. */
    public synchronized long shownBy(long semaphore) {
        return frames.signals.shownBy(semaphore);
    }

    /** The program has ended a frame itself. */
    public synchronized void endFrame() {
        if (!closed) {
            frames.endByProgram(device.gpu.nanoTime());
        }
    }

    /** Harvests, and returns true once all that the flush asks for has been handed to the timing thread. */
    public synchronized boolean settle(Flush flush) {
        harvestNow();
        return closed || frames.settle(flush, device.gpu.nanoTime());
    }

    public synchronized void swapchainCreated(long handle, long replaced) {
        frames.ends.swapchainCreated(handle, replaced);
    }

    public synchronized void swapchainDestroyed(long handle) {
        frames.ends.swapchainDestroyed(handle);
    }

    public synchronized void beginLabel(long handle, long textAddress) {
        planner(handle).replay.queueRegions.pushForNextFrame(device.labelAt(textAddress));
    }

    public synchronized void endLabel(long handle) {
        planner(handle).replay.queueRegions.pop();
    }

    /** Notes that the calling thread has spent this long in one call. */
    public void blocked(Blocking kind, long nanos) {
        frames.open.blocked(kind, nanos);
    }

    /**
     * Call after the host has waited for the GPU. If that leaves nothing to read, the agent's threads stay away from
     * the device until the next submit, because the host may now destroy it from native code, unseen.
     */
    public synchronized void waited() {
        hostHasWaited = !harvestNow();
    }

    /** False from the moment at which the host is free to destroy the device. */
    public boolean mayCallDevice() {
        return !closed && !hostHasWaited && !device.health.isLost();
    }

    public boolean isClosed() {
        return closed;
    }

    public void harvestIfIdle(long nowNanos) {
        if (nowNanos - harvestedNanos > IDLE_NS) {
            harvestNow();
        }
    }

    /** Hands finished results to their frames. Returns true if others are still to come. */
    public synchronized boolean harvestNow() {
        return !closed && harvest(false) && !device.health.isLost();
    }

    /** Call inside {@code vkDestroyDevice}, which owns every queue. Returns true if the agent's work is complete. */
    public synchronized boolean awaitOwnWork() {
        long deadline = System.nanoTime() + TEARDOWN_WAIT_NS;
        boolean complete = true;
        for (QueueReads queue : all) {
            complete &= device.health.isLost() || queue.awaitAll(deadline);
        }
        return complete;
    }

    /** Frames that are not complete by now count as dropped. */
    public synchronized void close() {
        if (!closed) {
            try {
                harvest(false);
                all.forEach(QueueReads::abandonAll);
                notes.explain(device.gpu.nanoTime(), true);
            } finally {
                closed = true;
            }
        }
    }

    private boolean isTiming() {
        return !closed && !device.health.isStopped();
    }

    /** Returns true if results are still to come. */
    private boolean harvest(boolean withFences) {
        boolean unread = false;
        for (int i = 0; i < all.size(); i++) {
            unread |= all.get(i).harvest(withFences);
        }
        return unread;
    }

    /**
     * Resets the queries of draws. The host's buffers rely on that, so it goes on after timing has stopped and while the
     * JVM exits. It also learns the queue's family: Vulkan cannot be asked for it, but it is that of every command pool
     * whose buffers the queue runs.
     */
    private void lookAtBuffers(QueueReads queue, Submission submission) {
        QueueFamily family = queue.family.isKnown() ? queue.family : device.onlyFamily(false);
        for (int batch = 0; batch < submission.batches(); batch++) {
            for (int i = 0, count = submission.buffers(batch); i < count; i++) {
                long handle = submission.buffer(batch, i);
                Recording recording = buffers.finished(handle, QueueFamily.UNKNOWN);
                if (recording != null && !device.health.isLost()) {
                    recording.renewSamples(device.gpu);
                } else if (recording == null && !family.isKnown()) {
                    unseenBuffers.set(true);
                }
                family = family.isKnown() ? family : buffers.familyOf(handle);
            }
        }
        if (!queue.family.isKnown()) {
            setFamily(queue, family);
        }
    }

    private void followFrame() {
        if (device.draws != null) {
            device.draws.follow(frames.ended());
        }
    }

    private void setFamily(QueueReads queue, QueueFamily family) {
        queue.family = family;
        boolean anyUnknown = false;
        for (int i = 0; i < all.size(); i++) {
            anyUnknown |= !all.get(i).family.isKnown();
        }
        unknownQueue.set(anyUnknown);
    }

    private Planner planner(long handle) {
        Planner planner = byHandle.get(handle);
        if (planner == null) {
            QueueReads queue =
                    new QueueReads(all.size(), new QueueFences(device, handle, this), device, frames, supply);
            all.add(queue);
            planner = new Planner(queue, all, device, buffers, frames, unseenBuffers);
            byHandle.put(handle, planner);
        }
        return planner;
    }
}
