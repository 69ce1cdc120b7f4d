package io.gpupass.vulkan.readback;

import io.gpupass.frames.FrameCause;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingFrame;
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
public final class QueueReads {
    private static final int MAX_FAILED_WAITS = 8;

    private final DeviceContext device;
    private final Frames frames;
    private final CopySupply supply;
    private final int queue;
    private final QueueFences fences;
    private final ArrayDeque<PendingRead> idle = new ArrayDeque<>();
    private final ArrayDeque<PendingRead> unread = new ArrayDeque<>();

    /** Copies that have been read, but whose command buffers count as pending until a fence says otherwise. */
    private final ArrayDeque<PendingRead> spent = new ArrayDeque<>();

    private boolean hasCopies;
    private int validBits;
    private long readSerial;

    public QueueReads(DeviceContext device, Frames frames, CopySupply supply, int queue) {
        this.device = device;
        this.frames = frames;
        this.supply = supply;
        this.queue = queue;
        fences = new QueueFences(device);
    }

    public QueueFences fences() {
        return fences;
    }

    /** Returns an empty read, or null if none can be had. The cause has then been logged. */
    public @Nullable PendingRead acquire(QueueFamily family) {
        validBits = family.validBits();
        if (idle.isEmpty()) {
            supply.refill(idle, family, !hasCopies);
        }
        PendingRead read = idle.pollFirst();
        if (read == null) {
            fences.request();
            return null;
        }
        hasCopies = true;
        read.clear();
        return read;
    }

    /** Takes back a read that was not submitted after all. */
    public void giveBack(PendingRead read) {
        idle.addFirst(read);
    }

    /** From now on the read holds the frame, until its results are in. */
    public void submitted(PendingRead read, PendingFrame frame, long serial) {
        read.submitted(frame, serial);
        unread.addLast(read);
        fences.copySubmitted();
    }

    public boolean hasUnread() {
        return !unread.isEmpty();
    }

    /** True if the group of batches with this serial is known to have finished. */
    public boolean isComplete(long serial) {
        return serial <= Math.max(readSerial, fences.provedSerial());
    }

    public void spoilReadsOf(Recording recording) {
        for (PendingRead read : unread) {
            read.spoilIfReading(recording);
        }
    }

    /** Hands the results that have arrived to their frames, in order. */
    public void harvest() {
        try {
            while (!device.health().isLost() && (readNext() || passFence())) {
                while (!spent.isEmpty() && spent.getFirst().serial() <= fences.provedSerial()) {
                    idle.addLast(spent.removeFirst());
                }
            }
        } catch (GpuException e) {
            device.failed(e);
            abandonOldest();
        }
        if (device.health().isLost()) {
            abandonAll();
        }
    }

    /** Returns true if all of the agent's work on the queue is complete by the deadline. The caller owns the queue. */
    public boolean awaitAll(Object hostQueue, long serial, long deadlineNanos) {
        fences.coverLastCopies(hostQueue, serial);
        for (int failed = 0; fences.hasPending() && !device.health().isLost(); ) {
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

    /** The device is lost or ends, so the frames that still wait for results count as dropped. */
    public void abandonAll() {
        for (PendingRead read : unread) {
            PendingFrame frame = read.takeFrame();
            if (frame != null) {
                if (frame.isAwaited() && !device.health().isLost()) {
                    device.health().say(FrameCause.UNFINISHED);
                }
                frames.abandon(frame);
            }
        }
    }

    /** Frees the frame's slot at once. The queries and the command buffer stay until a fence proves them complete. */
    private void abandonOldest() {
        for (PendingRead read : unread) {
            PendingFrame frame = read.takeFrame();
            if (frame != null) {
                frames.abandon(frame);
                fences.request();
                return;
            }
        }
    }

    private boolean readNext() {
        PendingRead read = unread.peekFirst();
        if (read == null || (read.serial() > fences.provedSerial() && !read.isDone())) {
            return false;
        }
        spent.addLast(unread.removeFirst());
        readSerial = read.serial();
        read.releaseQueries();
        PendingFrame frame = read.takeFrame();
        if (frame != null) {
            read.readInto(frame, queue, validBits, device.gpu().nanoTime());
            frames.release(frame);
        }
        return true;
    }

    private boolean passFence() {
        if (!fences.hasPending()) {
            return false;
        }
        // A fence cannot be signalled while the event of an earlier copy is unset, so the driver need not be asked.
        boolean behindUnread = hasUnread() && unread.getFirst().serial() <= fences.nextSerial();
        return !(behindUnread && device.traits().events()) && fences.awaitNext(0);
    }
}
