package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Leases, resets and writes one command buffer's queries. */
final class Stamper {
    private static final int MIN_GROWTH = 16;

    /** Timestamps set aside for sixteen regions, because no more can be reset once the pass has begun. */
    private static final int PART_ROOM = 32;

    private final DeviceContext device;
    private final HostPool pool;

    /** The queries that one timestamp inside a render pass takes. */
    final int queriesInPass;

    private @Nullable QueryRun run;

    /** How many timestamps the buffer's last recording needed, or -1 for a new buffer. */
    private int wantedBefore = -1;

    private int wanted;
    private boolean starved;

    /** True if the buffer being recorded holds no reset of its queries. */
    boolean resetsFromHost;

    private long openStatistics;
    private int openQuery;

    Stamper(DeviceContext device, HostPool pool) {
        this.device = device;
        this.pool = pool;
        queriesInPass = device.traits.defersTimestamps() ? 2 : 1;
    }

    void allocated() {
        wantedBefore = -1;
    }

    boolean isFirstRecording() {
        return wantedBefore < 0;
    }

    boolean expectsPasses() {
        return wantedBefore != 0;
    }

    void begin(boolean runsOnce) {
        resetsFromHost = runsOnce && device.traits.hostReset();
        run = null;
        wanted = 0;
        starved = false;
        openStatistics = 0;
    }

    void end() {
        wantedBefore = wanted;
        if (wanted > 0) {
            pool.lastStamps = wanted;
        }
    }

    /** Returns true if enough reset queries are ready. It may record a reset, so call it outside render passes only. */
    boolean reserve(Object commands, Recording recording, int needed, boolean mayHaveParts) {
        boolean roomy = (isFirstRecording() || device.hasRegionsInPasses) && !pool.leases.pools.isScarce();
        int room = roomy ? PART_ROOM * queriesInPass : 0;
        int most = pool.leases.pools.queries;
        if (left() >= Math.min(needed + (mayHaveParts ? room : 0), most)) {
            return true;
        }
        int expected = run != null
                ? Math.max(MIN_GROWTH, 2 * recording.stamps)
                : isFirstRecording() ? pool.lastStamps : wantedBefore;
        int size = Math.min(Math.max(expected, needed) + room + device.spareQueries, most);
        QueryRun leased = starved ? null : pool.leases.lease(size, DeviceContext.MAX_QUERY_POOLS);
        if (leased == null) {
            starved = true;
            return left() >= Math.min(needed, 2);
        }
        recording.runs.add(leased);
        leased.begin(size, 1);
        reset(commands, recording, leased.pool.timestamps, leased.first, size);
        run = leased;
        return true;
    }

    /** Returns true if the open pass can get this many more timestamps, besides the one at its end. */
    boolean hasRoomInPass(int stamps) {
        return left() > stamps * queriesInPass;
    }

    /** Counts stamps that found no room, so that the next recording has it. */
    void missed(int stamps) {
        wanted += stamps * queriesInPass;
    }

    int stamp(Object commands, Recording recording, boolean top) {
        QueryRun current = Objects.requireNonNull(run);
        device.gpu.writeTimestamp(commands, top, current.pool.timestamps, current.first + current.stamps);
        current.stamps++;
        wanted++;
        return recording.stamps++;
    }

    int stampInPass(Object commands, Recording recording) {
        int stamp = stamp(commands, recording, false);
        if (queriesInPass > 1) {
            // Lavapipe delays a timestamp until the next draws are done. A second one prevents that.
            stamp(commands, recording, false);
        }
        return stamp;
    }

    /** Call between {@link #reserve} and the pass's first stamp. Says whether the pass can be counted. */
    boolean prepareStatistics(Object commands, Recording recording, PassKind kind, boolean allowed) {
        QueueFamily family = pool.family;
        if (!device.traits.statistics() || family == null || !kind.isCountable()) {
            return false;
        }
        if (device.hostCountsStatistics) {
            device.health.say(VulkanCause.HOST_STATISTICS);
            return false;
        }
        if (!allowed || !family.compute() || (kind == PassKind.RENDER && device.traits.meshShaders())) {
            device.health.say(VulkanCause.STATISTICS_FORBIDDEN);
            return false;
        }
        // Graphics counters need a graphics family (00804).
        recording.statisticsType = family.graphics() ? QueryType.ALL_STATISTICS : QueryType.COMPUTE_STATISTICS;
        QueryRun current = Objects.requireNonNull(run);
        long handle = pool.leases.pools.statistics(current.pool, recording.statisticsType);
        if (handle != 0 && !current.statisticsReset) {
            reset(commands, recording, handle, current.first, current.statisticsToReset());
            current.statisticsReset = true;
        }
        return handle != 0;
    }

    int beginStatistics(Object commands, Recording recording) {
        QueryRun current = Objects.requireNonNull(run);
        long handle = current.pool.statistics(recording.statisticsType);
        openQuery = current.first + current.statistics;
        device.gpu.beginQuery(commands, handle, openQuery);
        openStatistics = handle;
        current.statistics++;
        return recording.statistics++;
    }

    void endStatistics(Object commands) {
        long handle = openStatistics;
        if (handle != 0) {
            openStatistics = 0;
            device.gpu.endQuery(commands, handle, openQuery);
        }
    }

    private int left() {
        return run == null ? 0 : run.reset - run.stamps - device.spareQueries;
    }

    /** A reset in the buffer costs GPU time, but a buffer that may be submitted again needs one. */
    private void reset(Object commands, Recording recording, long queryPool, int first, int count) {
        if (resetsFromHost) {
            device.gpu.resetQueriesOnHost(queryPool, first, count);
            recording.resetOnce = true;
        } else {
            device.gpu.resetQueries(commands, queryPool, first, count);
        }
    }
}
