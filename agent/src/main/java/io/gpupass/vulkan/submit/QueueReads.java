package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.record.Recording;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The pending reads of one queue, oldest first. Each group of batches that is submitted to the queue takes the next
 * serial, and groups complete in that order. Only {@link #awaitAll} ever waits.
 */
final class QueueReads {
    private static final int MAX_FAILED_WAITS = 8;

    private final DeviceContext device;
    private final Frames frames;
    private final CopySupply supply;
    private final int queue;
    final QueueFences fences;
    private final ArrayDeque<PendingRead> idleDirect = new ArrayDeque<>();
    private final ArrayDeque<PendingRead> idleCopies = new ArrayDeque<>();
    private final ArrayDeque<PendingRead> unread = new ArrayDeque<>();

    /** Copies that have been read, but whose command buffers count as pending until a fence says otherwise. */
    private final ArrayDeque<PendingRead> spent = new ArrayDeque<>();

    private boolean hasCopies;
    private int validBits;
    private long readSerial;

    QueueReads(DeviceContext device, Frames frames, CopySupply supply, int queue) {
        this.device = device;
        this.frames = frames;
        this.supply = supply;
        this.queue = queue;
        fences = new QueueFences(device);
    }

    /** Returns an empty read that asks the driver for its results. There is always one. */
    PendingRead acquireDirect(QueueFamily family) {
        validBits = family.validBits();
        PendingRead read = idleDirect.pollFirst();
        if (read == null) {
            read = new PendingRead(new DirectResults(device.gpu), device);
        }
        read.clear();
        return read;
    }

    /** Returns an empty read by copy, or null if none can be had. The cause has then been logged. */
    @Nullable
    PendingRead acquireCopy(QueueFamily family) {
        validBits = family.validBits();
        if (idleCopies.isEmpty()) {
            supply.refill(idleCopies, family, !hasCopies);
        }
        PendingRead read = idleCopies.pollFirst();
        if (read == null) {
            fences.request();
            return null;
        }
        hasCopies = true;
        read.clear();
        return read;
    }

    /** Takes back a read that was not submitted after all. */
    void giveBack(PendingRead read) {
        (read.isDirect() ? idleDirect : idleCopies).addFirst(read);
    }

    /** From now on the read holds the submit, until its results are in. */
    void submitted(PendingRead read, PendingSubmit submit, long serial) {
        read.submitted(submit, serial);
        unread.addLast(read);
        if (!read.isDirect()) {
            fences.copySubmitted();
        }
    }

    boolean hasUnread() {
        return !unread.isEmpty();
    }

    /** True if the group of batches with this serial is known to have finished. */
    boolean isComplete(long serial) {
        return serial <= Math.max(readSerial, fences.provedSerial);
    }

    void spoilReadsOf(Recording recording, boolean sameQueue, Cause cause) {
        for (PendingRead read : unread) {
            read.spoilIfReading(recording, sameQueue, cause);
        }
    }

    /**
     * Hands the results that have arrived to their submits, in order. {@code withFences} also polls the fences, which
     * frees copies for reuse. Without it, the driver is not called once nothing is left to read.
     */
    void harvest(boolean withFences) {
        try {
            while (!device.health.isLost() && (withFences || hasUnread()) && (readNext() || passFence())) {
                while (!spent.isEmpty() && spent.getFirst().serial <= fences.provedSerial) {
                    idleCopies.addLast(spent.removeFirst());
                }
            }
        } catch (GpuException e) {
            device.failed(e);
            abandonOldest();
        }
        if (device.health.isLost()) {
            abandonAll();
        }
    }

    /**
     * Returns true if all of the agent's work on the queue is complete by the deadline. The caller owns the queue.
     *
     * <p>A host that has waited for its own work has also waited for the copies in its batches. Only otherwise is a
     * last fence submitted: GPU-assisted validation crashes on a submit once the host has destroyed its command pools.
     */
    boolean awaitAll(Object hostQueue, long serial, long deadlineNanos) {
        harvest(false);
        if (hasUnread() && !device.health.isLost()) {
            fences.coverAll(hostQueue, serial);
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
        for (PendingRead read : unread) {
            PendingSubmit submit = read.takeSubmit();
            if (submit != null) {
                if (frames.isAwaited(submit) && !device.health.isStopped()) {
                    device.health.say(FrameCause.UNFINISHED);
                }
                frames.abandon(submit);
            }
        }
    }

    /** Frees the frame's slot at once. The read stays in line until it is done, or a fence proves it complete. */
    private void abandonOldest() {
        for (PendingRead read : unread) {
            PendingSubmit submit = read.takeSubmit();
            if (submit != null) {
                frames.abandon(submit);
                fences.request();
                return;
            }
        }
    }

    private boolean readNext() {
        PendingRead read = unread.peekFirst();
        if (read == null || !(isProvedByFence(read) || read.isDone())) {
            return false;
        }
        (read.isDirect() ? idleDirect : spent).addLast(unread.removeFirst());
        readSerial = read.isDirect() && read.spoiled != null ? readSerial : read.serial;
        read.holdQueries(-1);
        PendingSubmit submit = read.takeSubmit();
        if (submit != null) {
            read.readInto(submit, queue, validBits, device.gpu.nanoTime());
            frames.release(submit);
        }
        return true;
    }

    /** A direct read must still ask the driver for its words, unless no submit waits for them. */
    private boolean isProvedByFence(PendingRead read) {
        return read.serial <= fences.provedSerial && !(read.isDirect() && read.submit != null);
    }

    private boolean passFence() {
        if (!fences.hasPending()) {
            return false;
        }
        // A fence cannot be signalled while the event of an earlier copy is unset, so the driver need not be asked.
        boolean behindUnread =
                hasUnread() && !unread.getFirst().isDirect() && unread.getFirst().serial <= fences.nextSerial();
        return !(behindUnread && device.traits.events()) && fences.awaitNext(0);
    }
}
