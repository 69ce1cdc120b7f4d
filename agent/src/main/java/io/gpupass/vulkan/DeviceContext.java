package io.gpupass.vulkan;

import io.gpupass.frames.Reporter;
import io.gpupass.naming.HostObjects;
import io.gpupass.naming.Names;
import io.gpupass.naming.NativeText;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.sites.Targets;
import io.gpupass.naming.stacks.JavaFrame;
import io.gpupass.options.Options;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all of one device's command buffers and queues share. */
final class DeviceContext {
    final Gpu gpu;
    final DeviceTraits traits;
    final Options options;
    final Health health;
    final QueryPools queryPools;
    final Labels labels;
    final HostObjects objects;
    final Targets targets;
    final Sites sites;
    final Names names;

    /** Passes and parts in one frame. */
    final int maxEntries;

    volatile boolean hostCountsStatistics;
    volatile boolean hasRegionsInPasses;

    DeviceContext(
            Gpu gpu,
            DeviceTraits traits,
            Options options,
            Reporter reporter,
            NativeText memory,
            Supplier<List<JavaFrame>> stack) {
        this.gpu = gpu;
        this.traits = traits;
        this.options = options;
        Health state = new Health(options, reporter);
        health = state;
        queryPools = new QueryPools(gpu, options.queries(), state);
        labels = new Labels(memory);
        objects = new HostObjects(memory);
        targets = new Targets(objects);
        sites = new Sites(stack);
        names = new Names(labels, sites, () -> state.say(Cause.NAMES_FULL));
        maxEntries = options.queries() / 2;
    }

    @Nullable
    QueueFamily family(int index) {
        return index >= 0 && index < traits.families().size()
                ? traits.families().get(index)
                : null;
    }

    /** The family of a pool or queue that was created unseen, where only one is possible. */
    @Nullable
    QueueFamily onlyFamily(boolean renders) {
        QueueFamily only = null;
        for (int i = 0; i < traits.families().size(); i++) {
            QueueFamily family = traits.families().get(i);
            if (family.graphics() || !renders) {
                if (only != null) {
                    return null;
                }
                only = family;
            }
        }
        return only;
    }
}
