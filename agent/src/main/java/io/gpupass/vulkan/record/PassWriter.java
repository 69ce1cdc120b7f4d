package io.gpupass.vulkan.record;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.naming.sites.Target;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import org.jspecify.annotations.Nullable;

/** Opens and closes one command buffer's passes: leases and writes the queries of those that can be timed, and counts the rest. */
final class PassWriter {
    private static final int MIN_GROWTH = 16;

    /** Timestamps set aside for sixteen regions, because no more can be reset once the pass has begun. */
    private static final int PART_ROOM = 32;

    /** From this many pools on, recordings set no queries aside for parts that they may never have. */
    private static final int MANY_POOLS = 32;

    /** The label regions that this buffer has opened. Those from outside it are added at the submit. */
    final LabelStack regions;

    final SiteFinder finder;
    private final DeviceContext device;
    private final HostPool pool;
    private final Recording recording;
    private final Queries stamps;
    private final @Nullable DrawWriter draws;

    /** The queries that one timestamp inside a render pass takes. */
    private final int queriesInPass;

    private long commands;
    private boolean secondary;
    boolean paused;
    private int timed;
    private boolean statisticsOpen;

    /** How many timestamps the buffer's last recording needed, or -1 for a new buffer. */
    int wantedBefore;

    private int wanted;

    // The recording's counts before the latest pass was opened.
    private int passesBefore;
    private int droppedBefore;

    PassWriter(DeviceContext device, HostPool pool, Recording recording, @Nullable DrawWriter draws) {
        this.device = device;
        this.pool = pool;
        this.recording = recording;
        this.draws = draws;
        stamps = recording.stamps;
        regions = new LabelStack(device.labels);
        finder = new SiteFinder(device.sites);
        queriesInPass = device.traits.defersTimestamps() ? 2 : 1;
    }

    /** Unless the buffer {@code runsOnce}, it must carry the reset of its queries. */
    void begin(long commandBuffer, boolean isSecondary, boolean shortLived, boolean runsOnce) {
        commands = commandBuffer;
        secondary = isSecondary;
        // A recording that may outlast the pause gets its timestamps all the same.
        paused = shortLived && device.health.isPaused();
        regions.clear();
        finder.beginBuffer(shortLived);
        stamps.begin(commands, runsOnce && device.traits.hostReset());
        recording.statistics.begin(commands, stamps.fromHost);
        timed = 0;
        wanted = 0;
        statisticsOpen = false;
    }

    void end() {
        wantedBefore = wanted;
        if (wanted > 0) {
            pool.lastStamps = wanted;
        }
        finder.endBuffer(false);
    }

    /** Returns the labels, from regions and rules, of the work that is recorded now. */
    LabelPath path(RuleName rule) {
        return regions.pathUnder(device.labels.root(), rule);
    }

    /**
     * Returns the pass with its first stamp written, or null if it is not timed. The stamp stands before the host's
     * begin: inside a pass there may be no reset, no stamp with secondary contents, and one for each view (00831).
     *
     * @param subpasses those of a render pass that may have parts, and otherwise zero
     */
    @Nullable
    Step open(PassKind kind, Target target, int subpasses) {
        passesBefore = recording.passes;
        droppedBefore = recording.dropped;
        if (kind == PassKind.RENDER && !pool.family.isKnown()) {
            pool.family = device.onlyFamily(true);
        }
        Cause obstacle = obstacle();
        if (obstacle == VulkanCause.PROTECTED
                || obstacle == VulkanCause.UNTIMED_QUEUE
                || obstacle == VulkanCause.REUSABLE_TRANSFER) {
            device.health.say(obstacle);
            recording.hasUncountedWork = true;
            return null;
        }
        recording.passes++;
        recording.hasWork |= kind.runsShaders();
        if (obstacle == null && timed >= device.maxEntries) {
            obstacle = FrameCause.FRAME_FULL;
        }
        if (obstacle == null && !reserve(2 + Math.max(0, subpasses - 1) * queriesInPass, subpasses > 0)) {
            obstacle = pool.leases.pools.shortage();
        }
        if (obstacle != null) {
            recording.drop(1, obstacle);
            return null;
        }
        boolean counts = device.traits.statistics() && kind.isCountable() && reserveStatistic(kind, subpasses);
        Step pass = recording.add(Step.Type.PASS);
        pass.kind = kind;
        pass.target = target;
        pass.begin = stamp(true);
        if (kind != PassKind.RENDER) {
            device.gpu.flushTimestamp(commands);
        }
        if (counts) {
            pass.statistic = recording.statistics.beginQuery();
            statisticsOpen = true;
        }
        timed++;
        return pass;
    }

    void close(Step pass) {
        if (draws != null) {
            draws.leave();
        }
        endStatistics();
        pass.end = stamp(false);
    }

    /** Ends a pass that was resumed. Only now may this buffer hold a reset, if it has none yet (06015). */
    void closeResumed(Step tail) {
        if (obstacle() == null && reserve(1, false)) {
            tail.end = stamp(false);
        }
    }

    /** Takes the latest {@link #open} back, because the host's command threw before it reached the driver. */
    void cancel(@Nullable Step pass) {
        recording.passes = passesBefore;
        recording.dropped = droppedBefore;
        if (pass != null) {
            pass.type = Step.Type.IGNORED;
            close(pass);
        }
    }

    void endStatistics() {
        if (statisticsOpen) {
            statisticsOpen = false;
            recording.statistics.endQuery();
        }
    }

    /** Leases the buffer's first queries now, if it is expected to have passes. */
    void reserveEarly() {
        if (stamps.run == null && wantedBefore != 0 && obstacle() == null) {
            reserve(2, true);
        }
    }

    /** Writes a timestamp inside the open pass, if that leaves room for so many more besides the one at its end. */
    int stampInPass(int owed) {
        if (left() <= (1 + owed) * queriesInPass) {
            // The next recording will have the room.
            wanted += 2 * queriesInPass;
            return Step.NONE;
        }
        int stamp = stamp(false);
        if (queriesInPass > 1) {
            // Lavapipe delays a timestamp until the next draws are done. A second one prevents that.
            stamp(false);
        }
        return stamp;
    }

    /** Returns why no timestamp may be written into this recording, or null. */
    @Nullable
    Cause obstacle() {
        QueueFamily family = pool.family;
        if (pool.isProtected) {
            return VulkanCause.PROTECTED;
        }
        if (!family.isKnown() || paused || device.health.isStopped()) {
            return VulkanCause.RECORDED_UNTIMED;
        }
        if (!device.traits.canTime(family)) {
            return VulkanCause.UNTIMED_QUEUE;
        }
        if (!family.canCopyQueries() && !stamps.fromHost) {
            return VulkanCause.REUSABLE_TRANSFER;
        }
        // Validation layers before April 2024 abort the process when such a buffer with a query is pending twice.
        return secondary && recording.simultaneous ? VulkanCause.SHARED_SECONDARY : null;
    }

    private int stamp(boolean top) {
        wanted++;
        return stamps.stamp(top);
    }

    private int left() {
        return stamps.left() - device.spareQueries;
    }

    /** Returns true if enough reset queries are ready. It may record a reset, so call it outside render passes only. */
    private boolean reserve(int needed, boolean mayHaveParts) {
        QueryPools pools = pool.leases.pools;
        boolean roomy = (wantedBefore < 0 || device.hasRegionsInPasses) && pools.timestampPools < MANY_POOLS;
        int room = roomy ? PART_ROOM * queriesInPass : 0;
        if (left() >= Math.min(needed + (mayHaveParts ? room : 0), pools.queries)) {
            return true;
        }
        int expected = stamps.run != null
                ? Math.max(MIN_GROWTH, 2 * stamps.count)
                : wantedBefore < 0 ? pool.lastStamps : wantedBefore;
        int size = Math.min(Math.max(expected, needed) + room + device.spareQueries, pools.queries);
        return stamps.lease(QueryType.TIMESTAMP, size, 1, DeviceContext.MAX_QUERY_POOLS)
                || left() >= Math.min(needed, 2);
    }

    /** Returns true if the pass that is about to be opened can be counted, and a reset query is ready for it. */
    private boolean reserveStatistic(PassKind kind, int subpasses) {
        QueueFamily family = pool.family;
        if (device.hostCountsStatistics) {
            device.health.say(VulkanCause.HOST_STATISTICS);
            return false;
        }
        // A secondary may run under a statistics query of the host's (00104). A query begun outside a pass cannot end
        // inside it (07007), and a later subpass may hold secondaries.
        if (secondary
                || !family.compute()
                || (kind == PassKind.RENDER && (subpasses != 1 || device.traits.meshShaders()))) {
            device.health.say(VulkanCause.STATISTICS_FORBIDDEN);
            return false;
        }
        // A pass has one of these queries, and two timestamps or more.
        int size = (stamps.left() + 1) / 2;
        return recording.statistics.left() > 0
                || recording.statistics.lease(family.statisticsType(), size, 1, DeviceContext.MAX_QUERY_POOLS);
    }
}
