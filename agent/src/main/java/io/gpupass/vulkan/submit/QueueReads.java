package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.frames.Frames;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.record.Recording;
import java.util.ArrayDeque;

/**
 * The groups of batches of one queue, from their planning until their results are read. Each group takes the next
 * serial, and groups complete in that order. Only {@link #awaitAll} ever waits.
 */
final class QueueReads {
    private static final int MAX_FAILED_WAITS = 8;

    /** The queues of a device are numbered from 0. */
    final int index;

    final QueueFences fences;

    /** It is unknown for a queue that the host got before the agent was attached, until a submit shows it. */
    QueueFamily family = QueueFamily.UNKNOWN;

    /** The serial of the latest group. */
    long serial;

    /** The groups of the submit in progress. */
    final ArrayDeque<BatchGroup> planned = new ArrayDeque<>();

    private final ArrayDeque<BatchGroup> unread = new ArrayDeque<>();

    /** Oldest first. The command buffer of a copy that has been read counts as pending until a fence says otherwise. */
    private final ArrayDeque<BatchGroup> idleCopies = new ArrayDeque<>();

    private final ArrayDeque<BatchGroup> idleWithoutCopy = new ArrayDeque<>();
    private final DeviceContext device;
    private final Frames frames;
    private final CopySupply supply;
    private boolean hasCopies;
    private long readSerial;

    QueueReads(int index, QueueFences fences, DeviceContext device, Frames frames, CopySupply supply) {
        this.index = index;
        this.fences = fences;
        this.device = device;
        this.frames = frames;
        this.supply = supply;
    }

    /** Adds a group with the latest serial to the submit in progress. If it gets no copy, the cause has been logged. */
    BatchGroup plan(boolean wantsCopy) {
        if (wantsCopy && !hasFreeCopy()) {
            supply.refill(idleCopies, family, !hasCopies);
            hasCopies |= hasFreeCopy();
            if (!hasFreeCopy()) {
                fences.request();
            }
        }
        BatchGroup idle = (wantsCopy && hasFreeCopy() ? idleCopies : idleWithoutCopy).pollFirst();
        BatchGroup group = idle != null ? idle : new BatchGroup(device.gpu, null);
        group.serial = serial;
        planned.addLast(group);
        return group;
    }

    /** The driver has accepted the group. If that is awaited, it holds its submit until the results are in. */
    void submitted(BatchGroup group) {
        if (!group.isAwaited) {
            frames.release(group.submit);
            giveBack(group);
            return;
        }
        unread.addLast(group);
        if (group.copy != null) {
            fences.copiesSinceFence++;
        }
    }

    /** Takes back a group of which the GPU has no copy. */
    void giveBack(BatchGroup group) {
        group.releaseQueries();
        group.serial = 0;
        (group.copy == null ? idleWithoutCopy : idleCopies).addFirst(group);
    }

    /** True if the group with this serial is known to have finished. One beyond the latest was in a submit that failed. */
    boolean isComplete(long groupSerial) {
        return Math.min(groupSerial, serial) <= Math.max(readSerial, fences.provedSerial);
    }

    /** Another run, on this queue or not, is about to write the queries of the recording. */
    void spoilReadsOf(Recording recording, boolean sameQueue, Cause cause) {
        unread.forEach(group -> group.spoilIfReading(recording, sameQueue, cause));
        planned.forEach(group -> group.spoilIfReading(recording, sameQueue, cause));
    }

    /**
     * Hands the results that have arrived to their submits, in order, and returns true if others are still to come.
     * {@code withFences} also polls the fences, which frees copies for reuse. Without it, the driver is not called once
     * nothing is left to read.
     */
    boolean harvest(boolean withFences) {
        // A call that fails is tried again, because a submit may follow, and the queries of its draws cannot be reset
        // while a read of them is pending.
        for (int failed = 0; failed < 2 && !device.health.isLost() && (withFences || !unread.isEmpty()); ) {
            try {
                if (!readNext() && !passFence()) {
                    break;
                }
            } catch (GpuException e) {
                failed++;
                device.failed(e);
                abandonOldest();
            }
        }
        if (device.health.isLost()) {
            abandonAll();
        }
        return !unread.isEmpty();
    }

    /**
     * Returns true if all of the agent's work on the queue is complete by the deadline. The caller owns the queue.
     *
     * <p>A host that has waited for its own work has also waited for the copies in its batches. Only otherwise is a
     * last fence submitted: GPU-assisted validation crashes on a submit once the host has destroyed its command pools.
     */
    boolean awaitAll(long deadlineNanos) {
        if (harvest(false) && !device.health.isLost() && !fences.covers(serial)) {
            fences.submit(serial);
        }
        for (int failed = 0; fences.hasPending() && !device.health.isLost(); ) {
            try {
                if (failed == MAX_FAILED_WAITS || !fences.awaitNext(Math.max(1, deadlineNanos - System.nanoTime()))) {
                    return false;
                }
            } catch (GpuException e) {
                // A wait that failed proves nothing, so it is tried again.
                failed++;
                device.failed(e);
            }
        }
        return true;
    }

    /** No more results will be read, so the frames that still wait for them count as dropped. */
    void abandonAll() {
        for (BatchGroup group : unread) {
            if (group.isAwaited) {
                if (frames.isAwaited(group.submit) && !device.health.isStopped()) {
                    device.health.say(FrameCause.UNFINISHED);
                }
                group.giveUp();
                frames.abandon(group.submit);
            }
        }
    }

    /** Frees the frame's slot at once. The group stays in line until it is done, or a fence proves it complete. */
    private void abandonOldest() {
        for (BatchGroup group : unread) {
            if (group.isAwaited) {
                group.giveUp();
                frames.abandon(group.submit);
                fences.request();
                return;
            }
        }
    }

    private boolean hasFreeCopy() {
        return !idleCopies.isEmpty() && idleCopies.getFirst().serial <= fences.provedSerial;
    }

    private boolean readNext() {
        BatchGroup group = unread.peekFirst();
        if (group == null) {
            return false;
        }
        boolean direct = group.copy == null;
        // In spite of a fence, a direct read must still ask the driver for the words that a submit waits for.
        boolean proved = group.serial <= fences.provedSerial && !(direct && group.isAwaited);
        if (!proved && !group.isDone()) {
            return false;
        }
        (direct ? idleWithoutCopy : idleCopies).addLast(unread.removeFirst());
        readSerial = direct && group.spoiled != null ? readSerial : group.serial;
        group.releaseQueries();
        if (group.isAwaited) {
            group.fillIn(family.statisticsType().words, device.gpu.nanoTime());
            frames.release(group.submit);
        }
        return true;
    }

    private boolean passFence() {
        if (!fences.hasPending()) {
            return false;
        }
        // A fence cannot be signalled while the event of an earlier copy is unset, so the driver need not be asked.
        BatchGroup oldest = unread.peekFirst();
        boolean behindUnread = oldest != null && oldest.copy != null && oldest.serial <= fences.nextSerial();
        return !(behindUnread && device.traits.events()) && fences.awaitNext(0);
    }
}
