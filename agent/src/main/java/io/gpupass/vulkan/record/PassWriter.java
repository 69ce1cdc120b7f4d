package io.gpupass.vulkan.record;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.naming.sites.SiteFinder;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import org.jspecify.annotations.Nullable;

/** Opens and closes one command buffer's passes: stamps those that can be timed, and counts the rest. */
final class PassWriter {
    /** The label regions that this buffer has opened. Those from outside it are added at the submit. */
    final LabelStack regions;

    final SiteFinder finder;

    private final DeviceContext device;
    private final HostPool pool;
    private final Stamper stamper;
    private final @Nullable DrawWriter draws;
    private boolean paused;
    private boolean secondary;
    private boolean simultaneous;
    private int timed;

    PassWriter(DeviceContext device, HostPool pool, Stamper stamper, @Nullable DrawWriter draws) {
        this.draws = draws;
        this.device = device;
        this.pool = pool;
        this.stamper = stamper;
        regions = new LabelStack(device.labels);
        finder = new SiteFinder(device.sites);
    }

    void begin(boolean shortLived, boolean secondary, boolean simultaneous) {
        // A recording that may outlast the pause gets its timestamps all the same.
        paused = shortLived && device.health.isPaused();
        regions.clear();
        finder.beginBuffer(shortLived);
        this.secondary = secondary;
        this.simultaneous = simultaneous;
        timed = 0;
    }

    /** Returns true if timestamps may be written into this recording at all. */
    boolean canStamp() {
        return obstacle() == null;
    }

    /** Returns the labels, from regions and rules, of the work that is recorded now. */
    LabelPath path() {
        return regions.pathUnder(device.labels.root(), ThreadRules.name());
    }

    boolean isPaused() {
        return paused;
    }

    /**
     * Returns the pass with its first stamp written, or null if it is not timed. The stamp stands before the host's
     * begin: inside a pass there may be no reset, no stamp with secondary contents, and one for each view (00831).
     */
    @Nullable
    Step open(
            Object commands,
            Recording recording,
            PassKind kind,
            int stampsInside,
            boolean mayHaveParts,
            boolean mayCount) {
        if (kind == PassKind.RENDER && pool.family == null) {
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
        recording.countPass(kind);
        if (obstacle == null && timed >= device.maxEntries()) {
            obstacle = FrameCause.FRAME_FULL;
        }
        if (obstacle == null
                && !stamper.reserve(commands, recording, 2 + stampsInside * stamper.queriesInPass, mayHaveParts)) {
            obstacle = pool.leases.pools.shortage();
        }

        if (obstacle != null) {
            recording.drop(1, obstacle);
            return null;
        }
        // A secondary may run under a statistics query of the host's (00104).
        boolean counts = stamper.prepareStatistics(commands, recording, kind, mayCount && !secondary);
        Step pass = recording.add(Step.Type.PASS);
        pass.kind = kind;
        pass.begin = stamper.stamp(commands, recording, true);
        if (kind != PassKind.RENDER) {
            device.gpu.flushTimestamp(commands);
        }
        pass.statistic = counts ? stamper.beginStatistics(commands, recording) : Step.NONE;
        timed++;
        return pass;
    }

    void reserveEarly(Object commands, Recording recording) {
        if (recording.runs.isEmpty() && stamper.expectsPasses() && obstacle() == null) {
            stamper.reserve(commands, recording, 2, true);
        }
    }

    void close(Object commands, Recording recording, Step pass) {
        if (draws != null) {
            draws.leave(commands);
        }
        stamper.endStatistics(commands);
        pass.end = stamper.stamp(commands, recording, false);
    }

    /** Ends a pass that was resumed. Only now may this buffer hold a reset, if it has none yet (06015). */
    void closeResumed(Object commands, Recording recording) {
        boolean stamped = obstacle() == null && stamper.reserve(commands, recording, 1, false);
        recording.add(Step.Type.TAIL).end = stamped ? stamper.stamp(commands, recording, false) : Step.NONE;
    }

    private @Nullable Cause obstacle() {
        QueueFamily family = pool.family;
        if (pool.isProtected) {
            return VulkanCause.PROTECTED;
        }
        if (family == null || paused || device.health.isStopped()) {
            return VulkanCause.RECORDED_UNTIMED;
        }
        if (!device.traits.canTime(family)) {
            return VulkanCause.UNTIMED_QUEUE;
        }
        if (!family.canCopyQueries() && !stamper.resetsFromHost) {
            return VulkanCause.REUSABLE_TRANSFER;
        }
        // Validation layers before April 2024 abort the process when such a buffer with a query is pending twice.
        return secondary && simultaneous ? VulkanCause.SHARED_SECONDARY : null;
    }
}
