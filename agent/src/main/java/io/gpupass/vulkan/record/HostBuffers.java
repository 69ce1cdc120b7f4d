package io.gpupass.vulkan.record;

import io.gpupass.support.LongMap;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.QueueFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The host's command pools and buffers, by native handle: hosts make a new wrapper object for every use. */
public final class HostBuffers {
    /** The buffers are spread over 64 maps, so that threads that allocate and free in every frame seldom share a lock. */
    private static final int STRIPE_BITS = 6;

    private static final int RECENT_BITS = 12;
    private static final int MAX_FREED_IN_POOL = 4096;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final DeviceContext device;
    private final QueryPools queryPools;
    private final LongMap<HostPool> pools = new LongMap<>();
    private final List<LongMap<TrackedBuffer>> stripes = new ArrayList<>();

    /** This caches the look-up that every hook makes. Races are harmless: a hit is checked against its handle. */
    private final @Nullable TrackedBuffer[] recent = new TrackedBuffer[1 << RECENT_BITS];

    private final AtomicInteger tracked = new AtomicInteger();

    /** True once there was no room to track a buffer. */
    public volatile boolean overflowed;

    /** True once the host has allocated a secondary command buffer. */
    volatile boolean hasSecondaries;

    public HostBuffers(DeviceContext device) {
        this.device = device;
        queryPools = new QueryPools(device);
        for (int i = 0; i < 1 << STRIPE_BITS; i++) {
            stripes.add(new LongMap<>());
        }
    }

    public void poolCreated(long handle, int family, boolean isProtected) {
        poolDestroyed(handle);
        pools.put(handle, new HostPool(new Leases(queryPools), device.family(family), isProtected));
    }

    public void poolReset(long handle) {
        HostPool pool = pools.get(handle);
        for (int i = 0; pool != null && i < pool.buffers.size(); i++) {
            pool.buffers.get(i).reset();
        }
    }

    public void poolDestroyed(long handle) {
        HostPool pool = pools.remove(handle);
        if (pool != null) {
            dismiss(pool);
        }
    }

    public void allocated(long poolHandle, long handle, boolean secondary) {
        HostPool pool = pools.get(poolHandle);
        if (pool == null) {
            pool = unseenPool();
            pools.put(poolHandle, pool);
        }
        if (secondary && !hasSecondaries) {
            hasSecondaries = true;
        }
        freed(handle);
        track(pool, handle, secondary);
    }

    public void freed(long handle) {
        TrackedBuffer buffer = get(handle);
        if (buffer == null) {
            return;
        }
        if (buffer.ownsPool) {
            dismiss(buffer.pool);
            return;
        }
        forget(buffer);
        buffer.pool.remove(buffer);
        if (buffer.pool.freed.size() < MAX_FREED_IN_POOL) {
            buffer.pool.freed.addLast(buffer);
        } else {
            tracked.decrementAndGet();
        }
    }

    /** Returns null for a buffer that is not tracked. */
    public @Nullable TrackedBuffer get(long handle) {
        int slot = recentSlot(handle);
        TrackedBuffer buffer = recent[slot];
        if (buffer == null || buffer.handle != handle) {
            buffer = stripe(handle).get(handle);
            recent[slot] = buffer;
        }
        return buffer;
    }

    /** Returns null unless the buffer is in a recording whose begin was seen. */
    public @Nullable TrackedBuffer recording(long handle) {
        TrackedBuffer buffer = get(handle);
        return buffer != null && buffer.isRecording ? buffer : null;
    }

    /**
     * Returns the buffer's recording, or null if that was not seen whole. The buffer is being used with the family, which
     * must therefore be that of its pool.
     */
    public @Nullable Recording finished(long handle, QueueFamily family) {
        TrackedBuffer buffer = get(handle);
        if (buffer != null && !buffer.pool.family.isKnown()) {
            buffer.pool.family = family;
        }
        return buffer != null && buffer.isFinished ? buffer.recording : null;
    }

    /** Returns the queue family of the buffer's pool, which may be unknown. */
    public QueueFamily familyOf(long handle) {
        TrackedBuffer buffer = get(handle);
        return buffer == null ? QueueFamily.UNKNOWN : buffer.pool.family;
    }

    /** Call after {@code vkBeginCommandBuffer}. It also starts to track a buffer that was allocated unseen. */
    public @Nullable TrackedBuffer begin(
            long handle, boolean oneTime, boolean renderPassContinue, boolean simultaneous) {
        TrackedBuffer buffer = get(handle);
        if (buffer == null && !overflowed) {
            buffer = track(unseenPool(), handle, false);
            if (buffer != null) {
                buffer.ownsPool = true;
            }
        }
        if (buffer != null) {
            buffer.begin(oneTime, renderPassContinue, simultaneous);
        }
        return buffer;
    }

    private @Nullable TrackedBuffer track(HostPool pool, long handle, boolean secondary) {
        TrackedBuffer buffer = pool.freed.pollFirst();
        if (buffer == null) {
            if (tracked.incrementAndGet() > DeviceContext.MAX_COMMAND_BUFFERS) {
                tracked.decrementAndGet();
                overflowed = true;
                return null;
            }
            buffer = new TrackedBuffer(device, this, pool);
        }
        buffer.allocated(handle, secondary);
        pool.add(buffer);
        stripe(handle).put(handle, buffer);
        return buffer;
    }

    private HostPool unseenPool() {
        return new HostPool(new Leases(queryPools), device.onlyFamily(false), false);
    }

    private void dismiss(HostPool pool) {
        pool.buffers.forEach(this::forget);
        tracked.addAndGet(-pool.buffers.size() - pool.freed.size());
        queryPools.holders.remove(pool.leases);
        pool.leases.surrender();
    }

    /** Also clears the cache, where the buffer would keep all of its pool's recordings on the heap. */
    private void forget(TrackedBuffer buffer) {
        stripe(buffer.handle).remove(buffer.handle);
        recent[recentSlot(buffer.handle)] = null;
        buffer.reset();
        buffer.handle = 0;
    }

    private static int recentSlot(long handle) {
        return (int) ((handle * SPREAD) >>> (Long.SIZE - RECENT_BITS));
    }

    private LongMap<TrackedBuffer> stripe(long handle) {
        return stripes.get(recentSlot(handle) >>> (RECENT_BITS - STRIPE_BITS));
    }
}
