package io.gpupass.vulkan.submit;

import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.GpuException;
import java.util.ArrayDeque;

/**
 * The agent's fences on one queue. A copy's event proves that its words are fresh, but only a fence proves that its
 * command buffer may be recorded again. So an empty submit with a fence follows every few copies.
 */
final class QueueFences {
    static final int COPIES_PER_FENCE = 8;

    /** No further fence is submitted on request while this many are pending. */
    private static final int MAX_REQUESTED_FENCES = 4;

    /** A fence that is signalled once the queue has finished everything up to its serial. */
    private static final class Fence {
        long handle;
        long serial;
    }

    private final DeviceContext device;
    private final long queue;
    private final Object deviceLock;
    private final ArrayDeque<Fence> pending = new ArrayDeque<>();
    private final ArrayDeque<Fence> idle = new ArrayDeque<>();

    /** The serial up to which a fence has shown the queue's work to be complete. */
    long provedSerial;

    int copiesSinceFence;
    private boolean requested;

    QueueFences(DeviceContext device, long queue, Object deviceLock) {
        this.device = device;
        this.queue = queue;
        this.deviceLock = deviceLock;
    }

    /** Asks for a fence after the queue's next submit, whether or not one is due. */
    void request() {
        requested = true;
    }

    boolean isDue() {
        boolean due = copiesSinceFence >= (device.traits.events() ? COPIES_PER_FENCE : 1);
        return (due || (requested && pending.size() < MAX_REQUESTED_FENCES)) && !device.health.isLost();
    }

    /**
     * Submits a fence that covers all work up to this serial. Call it inside the host's own call on the queue. It needs
     * no lock: a driver may block in a submit, and other queues' threads must not wait for that.
     */
    void submit(long serial) {
        try {
            Fence fence;
            synchronized (deviceLock) {
                if (idle.isEmpty()) {
                    idle.add(new Fence());
                }
                fence = idle.getFirst();
            }
            fence.handle = fence.handle != 0 ? fence.handle : device.gpu.createFence();
            device.gpu.submitFence(queue, fence.handle);
            synchronized (deviceLock) {
                fence.serial = serial;
                pending.addLast(idle.removeFirst());
                copiesSinceFence = 0;
                requested = false;
            }
        } catch (GpuException e) {
            device.failed(e);
        }
    }

    boolean covers(long serial) {
        return hasPending() && pending.getLast().serial == serial;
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
        if (!device.gpu.awaitFence(pending.getFirst().handle, timeoutNs)) {
            return false;
        }
        provedSerial = nextSerial();
        idle.addLast(pending.removeFirst());
        return true;
    }
}
