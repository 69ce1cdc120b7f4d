package io.gpupass.vulkan.record;

import io.gpupass.vulkan.driver.QueueFamily;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** One of the host's command pools. Vulkan gives it to one thread at a time. */
final class HostPool {
    private static final int FIRST_GUESS_STAMPS = 30;

    final Leases leases;
    final boolean isProtected;
    final List<TrackedBuffer> buffers = new ArrayList<>();
    final ArrayDeque<TrackedBuffer> freed = new ArrayDeque<>();

    /** It is unknown for a pool that was created unseen, until a render pass or a submit shows it. */
    volatile QueueFamily family;

    /** How many timestamps its latest buffer with passes needed. A new buffer is expected to need as many. */
    int lastStamps = FIRST_GUESS_STAMPS;

    HostPool(Leases leases, QueueFamily family, boolean isProtected) {
        this.leases = leases;
        this.family = family;
        this.isProtected = isProtected;
    }

    void add(TrackedBuffer buffer) {
        buffer.indexInPool = buffers.size();
        buffers.add(buffer);
    }

    void remove(TrackedBuffer buffer) {
        TrackedBuffer last = buffers.remove(buffers.size() - 1);
        if (last != buffer) {
            last.indexInPool = buffer.indexInPool;
            buffers.set(last.indexInPool, last);
        }
    }
}
