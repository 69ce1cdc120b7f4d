package io.gpupass.vulkan.driver;

import io.gpupass.model.ClockReading;
import org.jspecify.annotations.Nullable;

/**
 * The Vulkan calls that the agent makes on one device. {@code commands} and {@code queue} are handles of the host's,
 * and are used only inside the host's call on them. A call that fails throws {@link GpuException} and leaves nothing
 * behind.
 */
public interface Gpu {
    long createQueryPool(QueryType type, int queries);

    void resetQueries(long commands, long pool, int first, int count);

    /** Resets queries that no pending command uses, at once. The device must have the trait {@code hostReset}. */
    void resetQueriesOnHost(long pool, int first, int count);

    /**
     * Reads results into the array without the wait flag, and returns false if any is not available yet. The driver
     * must be known not to block. The queries must have been reset (09401), and not be reset meanwhile (02742).
     */
    boolean readQueries(QueryType type, long pool, int first, int count, long[] words, int firstWord);

    /** Writes a timestamp at the top of the pipe, or else at its bottom. */
    void writeTimestamp(long commands, boolean top, long pool, int query);

    /** Has the last timestamp taken before the work that follows it, on a driver that would put it off. */
    default void flushTimestamp(long commands) {}

    void beginQuery(long commands, long pool, int query);

    void endQuery(long commands, long pool, int query);

    Readback createReadback(int family, int words);

    long createFence();

    /** Resets the fence, and has it signalled when all that was submitted to the queue so far is complete. */
    void submitFence(long queue, long fence);

    /** Returns true if the fence is signalled within the time. With a timeout of zero it does not wait. */
    boolean awaitFence(long fence, long timeoutNs);

    /** The device's {@code timestampPeriod} at this moment. */
    double readPeriodNs();

    /** Null without calibrated timestamps. */
    @Nullable
    ClockReading readClock();

    /** The host's clock. A simulated device has its own, so that a slow machine changes no test. */
    default long nanoTime() {
        return System.nanoTime();
    }

    /** Destroys every object created here. */
    void destroy();
}
