package io.gpupass.vulkan.record;

import io.gpupass.support.LongMap;
import io.gpupass.vulkan.driver.DeviceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The host's command pools and buffers, by native handle: hosts make a new wrapper object for every use. */
public final class HostBuffers {

    /**
     * The buffers are spread over 64 maps, so that threads that allocate and free in every frame seldom share a lock.
     */
    private static final int STRIPE_BITS = 6;

    private static final int RECENT_BITS = 12;
    private static final int MAX_FREED_IN_POOL = 4096;

    private final DeviceContext device;
    private final QueryPools queryPools;
    private final LongMap<HostPool> pools = new LongMap<>();
    private final List<LongMap<TrackedBuffer>> stripes = new ArrayList<>();

    /** This caches the look-up that every hook makes. Races are harmless: a hit is checked against its handle. */
    private final @Nullable TrackedBuffer[] recent = new TrackedBuffer[1 << RECENT_BITS];

    private final AtomicInteger tracked = new AtomicInteger();
    private volatile boolean overflowed;
    private volatile boolean hasSecondaries;

    public HostBuffers(DeviceContext device) {
        this.device = device;
        queryPools = new QueryPools(device);
        for (int i = 0; i < 1 << STRIPE_BITS; i++) {
            stripes.add(new LongMap<>());
        }
    }

    public void poolCreated(long handle, int family, boolean isProtected) {
        poolDestroyed(handle);
        pools.put(handle, new HostPool(queryPools.newHolder(), device.family(family), isProtected));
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
        LongMap<TrackedBuffer> stripe = stripe(handle);
        TrackedBuffer buffer = stripe.get(handle) == null ? null : stripe.remove(handle);
        if (buffer == null) {
            return;
        }
        forget(buffer);
        buffer.pool.remove(buffer);
        if (!buffer.ownsPool && buffer.pool.freed.size() < MAX_FREED_IN_POOL) {
            buffer.pool.freed.addLast(buffer);
            return;
        }
        tracked.decrementAndGet();
        if (buffer.ownsPool) {
            dismiss(buffer.pool);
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

    /** Call for {@code vkBeginCommandBuffer}. It also starts to track a buffer that was allocated unseen. */
    public @Nullable TrackedBuffer toBegin(long handle) {
        TrackedBuffer known = get(handle);
        if (known != null || overflowed) {
            return known;
        }
        TrackedBuffer adopted = track(unseenPool(), handle, false);
        if (adopted != null) {
            adopted.ownsPool = true;
        }
        return adopted;
    }

    /** True once the host has allocated a secondary command buffer. */
    boolean hasSecondaries() {
        return hasSecondaries;
    }

    public boolean hasOverflowed() {
        return overflowed;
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
        return new HostPool(queryPools.newHolder(), device.onlyFamily(false), false);
    }

    private void dismiss(HostPool pool) {
        for (TrackedBuffer buffer : pool.buffers) {
            stripe(buffer.handle).remove(buffer.handle);
            forget(buffer);
        }
        tracked.addAndGet(-pool.buffers.size() - pool.freed.size());
        queryPools.dismiss(pool.leases);
    }

    /** Also clears the cache, where the buffer would keep all of its pool's recordings on the heap. */
    private void forget(TrackedBuffer buffer) {
        recent[recentSlot(buffer.handle)] = null;
        buffer.freed();
    }

    private static int recentSlot(long handle) {
        return (int) (spread(handle) >>> (Long.SIZE - RECENT_BITS));
    }

    private LongMap<TrackedBuffer> stripe(long handle) {
        return stripes.get((int) (spread(handle) >>> (Long.SIZE - STRIPE_BITS)));
    }

    private static long spread(long handle) {
        return handle * 0x9E3779B97F4A7C15L;
    }
}
