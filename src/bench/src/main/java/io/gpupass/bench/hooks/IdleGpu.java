package io.gpupass.bench.hooks;

import io.gpupass.model.ClockReading;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.Readback;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A GPU that does nothing, and has always finished. It only counts timestamps, to show that they were asked for. */
final class IdleGpu implements Gpu {
    /** The host's object for a command buffer. */
    static final class Commands {
        long timestamps;
    }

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
    public void resetQueries(Object commands, long pool, int first, int count) {}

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
    public void writeTimestamp(Object commands, boolean top, long pool, int query) {
        ((Commands) commands).timestamps++;
    }

    @Override
    public void beginQuery(Object commands, long pool, int query) {}

    @Override
    public void endQuery(Object commands, long pool, int query) {}

    @Override
    public Readback createReadback(int family, int words) {
        throw new UnsupportedOperationException("Its results are read directly.");
    }

    @Override
    public long createFence() {
        return newHandle();
    }

    @Override
    public void submitFence(Object queue, long fence) {}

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
