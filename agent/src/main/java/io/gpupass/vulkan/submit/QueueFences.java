package io.gpupass.vulkan.submit;

import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The agent's fences on one queue. A copy's event proves that its words are fresh, but only a fence proves that its
 * command buffer may be recorded again. So an empty submit with a fence follows every few copies.
 */
final class QueueFences {
    static final int COPIES_PER_FENCE = 8;

    /** No further fence is submitted on request while this many are pending. */
    private static final int MAX_REQUESTED_FENCES = 4;

    /** A fence that is signalled once the queue has finished everything up to its serial. */
    static final class Fence {
        private final long handle;
        private long serial;

        private Fence(long handle) {
            this.handle = handle;
        }
    }

    private final DeviceContext device;
    private final ArrayDeque<Fence> pending = new ArrayDeque<>();
    private final ArrayDeque<Fence> idle = new ArrayDeque<>();

    /** The serial up to which a fence has shown the queue's work to be complete. */
    long provedSerial;

    private int copiesSinceFence;
    private boolean requested;

    QueueFences(DeviceContext device) {
        this.device = device;
    }

    /** Asks for a fence after the queue's next submit, whether or not one is due. */
    void request() {
        requested = true;
    }

    /** Returns a fence if one is due. The caller must pass it to {@link #submit} and then to {@link #submitted}. */
    @Nullable
    Fence takeDue() {
        boolean due = copiesSinceFence >= (device.traits.events() ? COPIES_PER_FENCE : 1);
        boolean asked = requested && pending.size() < MAX_REQUESTED_FENCES;
        return (due || asked) && !device.health.isLost() ? take() : null;
    }

    /** Returns true on success. Call it inside the host's own call on the queue; it needs no lock. */
    boolean submit(Object queue, Fence fence) {
        try {
            device.gpu.submitFence(queue, fence.handle);
            return true;
        } catch (GpuException e) {
            device.failed(e);
            return false;
        }
    }

    void submitted(Fence fence, long serial, boolean succeeded) {
        if (succeeded) {
            fence.serial = serial;
            pending.addLast(fence);
            copiesSinceFence = 0;
            requested = false;
        } else {
            idle.addLast(fence);
        }
    }

    void copySubmitted() {
        copiesSinceFence++;
    }

    /** Submits a fence that covers all work up to this serial, unless one is pending already. */
    void coverAll(Object queue, long serial) {
        Fence last = hasPending() && pending.getLast().serial == serial ? null : take();
        if (last != null) {
            submitted(last, serial, submit(queue, last));
        }
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    /** The serial that the oldest pending fence will prove. */
    long nextSerial() {
        return pending.getFirst().serial;
    }

    /** Returns true if the oldest pending fence is signalled within the time. Zero does not wait. */
    boolean awaitNext(long timeoutNs) {
        Fence fence = pending.getFirst();
        if (!device.gpu.awaitFence(fence.handle, timeoutNs)) {
            return false;
        }
        idle.addLast(pending.removeFirst());
        provedSerial = fence.serial;
        return true;
    }

    private @Nullable Fence take() {
        try {
            Fence fence = idle.pollLast();
            return fence != null ? fence : new Fence(device.gpu.createFence());
        } catch (GpuException e) {
            device.failed(e);
            return null;
        }
    }
}
