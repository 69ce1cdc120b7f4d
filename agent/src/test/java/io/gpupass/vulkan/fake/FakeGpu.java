package io.gpupass.vulkan.fake;

import io.gpupass.model.ClockReading;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.Readback;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A simulated device, for all that the software drivers cannot show. Its queues run only when a test says so. A broken
 * rule is noted rather than thrown, so that the agent cannot swallow it.
 */
public final class FakeGpu implements Gpu {
    private static final long QUEUE_CLOCKS_APART = 1L << 28;

    private static final class Fence {
        FakeQueue queue;
        long submit;
        boolean signalled;
    }

    public final DeviceTraits traits;
    public final Failures failures = new Failures();
    public final List<FakeQueue> queues = new ArrayList<>();
    public final Map<Long, FakeQueries> pools = new HashMap<>();
    public final Map<Long, FakeReadback> readbacks = new HashMap<>();
    public final Set<Rule> broken = EnumSet.noneOf(Rule.class);

    final Map<Long, FakeBuffer> buffers = new ConcurrentHashMap<>();
    private final Map<Long, Fence> fences = new HashMap<>();
    private final AtomicLong nanos = new AtomicLong();
    private final long firstTick;
    private final boolean draws;
    private long handles;
    private double periodNs;
    private boolean performanceQueries;
    private boolean tearingDown;
    private boolean destroyed;

    public FakeGpu(Setup setup) {
        traits = setup.traits();
        firstTick = setup.firstTick();
        draws = setup.parsedOptions().draws();
        periodNs = traits.info().periodNs();
    }

    public void elapseMs(long ms) {
        nanos.addAndGet(ms * 1_000_000);
    }

    synchronized long newHandle() {
        return ++handles << 4;
    }

    public synchronized FakeQueue newQueue(int family) {
        long tick = firstTick + queues.size() * QUEUE_CLOCKS_APART;
        queues.add(new FakeQueue(this, newHandle(), traits.families().get(family), tick));
        return queues.get(queues.size() - 1);
    }

    public synchronized void usePerformanceQueries() {
        performanceQueries = true;
    }

    synchronized boolean isOffLimits() {
        return performanceQueries || traits.deviceGroup();
    }

    public synchronized void runAll() {
        for (boolean moved = true; moved; ) {
            moved = false;
            for (FakeQueue queue : queues) {
                moved |= queue.run(Integer.MAX_VALUE);
            }
        }
    }

    public synchronized int objects() {
        return pools.size() + readbacks.size() + fences.size();
    }

    /** The host's {@code vkDestroyDevice}, with what the agent does before the driver sees it. */
    void destroyDevice(Runnable agent) {
        synchronized (this) {
            tearingDown = true;
        }
        agent.run();
        synchronized (this) {
            check(destroyed || objects() == 0, Rule.DESTROY_EVERYTHING);
            destroyed = true;
        }
    }

    synchronized void check(boolean kept, Rule rule) {
        if (!kept) {
            broken.add(rule);
        }
    }

    synchronized void checkAlive() {
        check(!destroyed, Rule.NO_USE_AFTER_DESTROY);
    }

    synchronized void call(Failures.Call call) {
        checkAlive();
        failures.call(call);
    }

    synchronized FakeQueries command(long pool, int first, int count) {
        checkAlive();
        failures.enter();
        check(pools.get(pool).has(first, count), Rule.QUERY_IN_RANGE);
        return pools.get(pool);
    }

    @Override
    public synchronized long createQueryPool(QueryType type, int queries) {
        call(Failures.Call.CREATE_QUERY_POOL);
        check(type == QueryType.TIMESTAMP || traits.statistics(), Rule.STATISTICS_SUPPORTED);
        check(traits.driver() != Driver.MOLTEN_VK || queries <= 4096, Rule.QUERY_IN_RANGE);
        long handle = newHandle();
        pools.put(handle, new FakeQueries(type, queries));
        return handle;
    }

    @Override
    public synchronized void resetQueries(long commands, long pool, int first, int count) {
        buffers.get(commands).add(new Command.Reset(command(pool, first, count), first, count));
    }

    @Override
    public synchronized void resetQueriesOnHost(long pool, int first, int count) {
        check(traits.hostReset(), Rule.HOST_RESET_ONLY_WHEN_IDLE);
        FakeQueries queries = command(pool, first, count);
        for (int i = first; i < first + count; i++) {
            FakeQueries.Query query = queries.at(i);
            check(query.pendingUses == 0, Rule.HOST_RESET_ONLY_WHEN_IDLE);
            // A recording keeps its lease if it carries its own reset, or for its draws. Any other lease must be over.
            boolean renews = !query.isFree() && (!query.resetOnHost || draws) && query.readers == 0 && isSubmitting();
            check(query.isFree() || renews, Rule.QUERY_LEASED_ONCE);
            query.state = FakeQueries.State.RESET;
            query.mayBeStale = false;
            if (!renews) {
                query.lessee = null;
                query.resetOnHost = true;
            }
        }
    }

    private boolean isSubmitting() {
        return queues.stream().anyMatch(queue -> queue.caller == Thread.currentThread());
    }

    @Override
    public synchronized boolean readQueries(
            QueryType type, long pool, int first, int count, long[] words, int firstWord) {
        call(Failures.Call.READ_QUERIES);
        check(traits.driver() != Driver.OTHER, Rule.WAIT_ONLY_AT_TEARDOWN);
        FakeQueries queries = pools.get(pool);
        check(queries.type == type && queries.has(first, count), Rule.QUERY_IN_RANGE);
        boolean available = true;
        for (int i = 0; i < count; i++) {
            FakeQueries.Query query = queries.at(first + i);
            check(query.state != FakeQueries.State.UNDEFINED && !query.mayBeStale, Rule.READ_ONLY_AFTER_HOST_RESET);
            available &= query.state == FakeQueries.State.WRITTEN;
            for (int word = 0; word < type.words; word++) {
                words[firstWord + i * type.words + word] = available ? queries.word(first + i, word) : -1;
            }
        }
        return available;
    }

    @Override
    public synchronized void writeTimestamp(long commands, boolean top, long pool, int query) {
        buffers.get(commands).add(new Command.Stamp(command(pool, query, 1), query));
    }

    @Override
    public synchronized void beginQuery(long commands, long pool, int query) {
        buffers.get(commands).add(new Command.BeginQuery(command(pool, query, 1), query));
    }

    /** The one call that meets no fault: no code could make up for an end that cannot be written. */
    @Override
    public synchronized void endQuery(long commands, long pool, int query) {
        checkAlive();
        buffers.get(commands).add(new Command.EndQuery(pools.get(pool), query));
    }

    @Override
    public synchronized Readback createReadback(int family, int words) {
        call(Failures.Call.CREATE_READBACK);
        QueueFamily of = traits.families().get(family);
        check(of.graphics() || of.compute(), Rule.INJECT_NOTHING_HERE);
        FakeReadback readback = new FakeReadback(this, newHandle(), family, words);
        readbacks.put(readback.commandBuffer(), readback);
        return readback;
    }

    @Override
    public synchronized long createFence() {
        call(Failures.Call.CREATE_FENCE);
        long handle = newHandle();
        fences.put(handle, new Fence());
        return handle;
    }

    @Override
    public synchronized void submitFence(long queue, long handle) {
        FakeQueue to =
                queues.stream().filter(any -> any.handle == queue).findFirst().orElseThrow();
        Fence fence = fences.get(handle);
        check(tearingDown || to.caller == Thread.currentThread(), Rule.QUEUE_ONLY_INSIDE_HOST_CALL);
        check(fence.queue == null || fence.submit <= fence.queue.provedSubmit, Rule.REUSE_ONLY_AFTER_FENCE);
        fence.signalled = false;
        call(Failures.Call.SUBMIT_FENCE);
        fence.queue = to;
        fence.submit = to.submitSignal(() -> fence.signalled = true);
    }

    @Override
    public synchronized boolean awaitFence(long handle, long timeoutNs) {
        call(timeoutNs == 0 ? Failures.Call.FENCE_STATUS : Failures.Call.WAIT_FOR_FENCE);
        check(timeoutNs == 0 || tearingDown, Rule.WAIT_ONLY_AT_TEARDOWN);
        if (timeoutNs != 0) {
            runAll();
        }
        Fence fence = fences.get(handle);
        if (fence.signalled) {
            fence.queue.provedSubmit = Math.max(fence.queue.provedSubmit, fence.submit);
        }
        return fence.signalled;
    }

    @Override
    public synchronized double readPeriodNs() {
        checkAlive();
        return periodNs;
    }

    public synchronized void changePeriod(double newPeriodNs) {
        periodNs = newPeriodNs;
    }

    @Override
    public long nanoTime() {
        return nanos.get();
    }

    @Override
    public synchronized ClockReading readClock() {
        call(Failures.Call.READ_CLOCK);
        return new ClockReading(firstTick, nanoTime(), 0);
    }

    @Override
    public synchronized void destroy() {
        checkAlive();
        check(failures.isLost() || queues.stream().noneMatch(FakeQueue::hasOurWork), Rule.DESTROY_ONLY_WHEN_COMPLETE);
        destroyed = true;
    }
}
