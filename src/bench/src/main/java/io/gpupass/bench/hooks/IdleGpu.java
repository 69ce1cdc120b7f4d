package io.gpupass.bench.hooks;

import io.gpupass.model.ClockReading;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.Readback;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A GPU that does nothing, and has always finished. */
final class IdleGpu implements Gpu {
    private final AtomicLong handles = new AtomicLong();

    /** Spaced like a driver's addresses. */
    long newHandle() {
        return handles.addAndGet(0x140);
    }

    @Override
    public long createQueryPool(QueryType type, int queries) {
        return newHandle();
    }

    @Override
    public void resetQueries(long commands, long pool, int first, int count) {}

    @Override
    public void resetQueriesOnHost(long pool, int first, int count) {}

    @Override
    public boolean readQueries(QueryType type, long pool, int first, int count, long[] words, int firstWord) {
        for (int i = firstWord; i < firstWord + count * type.words; i++) {
            words[i] = i + 1L;
        }
        return true;
    }

    @Override
    public void writeTimestamp(long commands, boolean top, long pool, int query) {}

    @Override
    public void beginQuery(long commands, long pool, int query) {}

    @Override
    public void endQuery(long commands, long pool, int query) {}

    @Override
    public Readback createReadback(int family, int words) {
        throw new UnsupportedOperationException("Its results are read directly.");
    }

    @Override
    public long createFence() {
        return newHandle();
    }

    @Override
    public void submitFence(long queue, long fence) {}

    @Override
    public boolean awaitFence(long fence, long timeoutNs) {
        return true;
    }

    @Override
    public @Nullable ClockReading readClock() {
        return null;
    }

    @Override
    public double readPeriodNs() {
        return 1;
    }

    @Override
    public void destroy() {}
}
