package io.gpupass.vulkan.driver;

import io.gpupass.draws.DrawSampler;
import io.gpupass.frames.DeviceHealth;
import io.gpupass.frames.Reporter;
import io.gpupass.naming.Names;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.HostObjects;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.sites.Targets;
import io.gpupass.options.Options;
import io.gpupass.stacks.JavaStack;
import io.gpupass.support.NativeText;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all of one device's command buffers and queues share. */
public final class DeviceContext {
    // These bound what the agent keeps track of on one device. The messages in VulkanCause quote them.
    public static final int MAX_QUERY_POOLS = 256;
    public static final int MAX_COMMAND_BUFFERS = 1 << 15;

    public final Gpu gpu;
    public final DeviceTraits traits;
    public final Options options;
    public final DeviceHealth health;
    public final Labels labels;
    public final HostObjects objects;
    public final Targets targets;
    public final Sites sites;
    public final Names names;

    /** How many passes and parts can be timed in one frame. */
    public final int maxEntries;

    /** The timestamps that one submit may fetch: those of a full frame, and of regions that turn out not to be parts. */
    public final int maxStamps;

    /** It is null unless draws are sampled. */
    public final @Nullable DeviceDraws draws;

    /** True once the host has created a pool of pipeline statistics queries. */
    public volatile boolean hostCountsStatistics;

    /** True once a label region was seen inside a render pass. Later passes then set queries aside for parts. */
    public volatile boolean hasRegionsInPasses;

    /** How many queries must stay unused at the end of a run, so that the driver writes into no other run. */
    public volatile int spareQueries;

    /** The {@code timestampPeriod}. MoltenVK on Intel and AMD Macs keeps measuring it, so there it changes. */
    public volatile double periodNs;

    private final NativeText memory;

    public DeviceContext(
            Gpu gpu,
            DeviceTraits traits,
            Options options,
            Reporter reporter,
            NativeText memory,
            Supplier<JavaStack> stack) {
        this.gpu = gpu;
        this.memory = memory;
        this.traits = traits;
        this.options = options;
        maxEntries = options.queries() / 2;
        maxStamps = 3 * options.queries();
        periodNs = traits.info().periodNs();
        DeviceHealth state = new DeviceHealth(options, reporter);
        health = state;
        labels = new Labels(reporter::warn);
        objects = new HostObjects(memory);
        targets = new Targets(objects);
        sites = new Sites(stack);
        names = new Names(labels, sites, () -> state.say(VulkanCause.NAMES_FULL));
        draws = options.draws() && traits.driver().stampsInPasses()
                ? new DeviceDraws(new DrawSampler(state), new PipelineNames(objects, stack))
                : null;
    }

    public Label labelAt(long address) {
        return labels.at(memory, address, NativeText.TO_ZERO);
    }

    /** Reports a Vulkan call of the agent's that has failed. */
    public void failed(GpuException failure) {
        if (failure.isDeviceLost()) {
            health.deviceLost();
        } else {
            health.say(VulkanCause.CALL_FAILED, String.valueOf(failure.getMessage()));
        }
    }

    /** The host is about to destroy an object of this {@code VkObjectType}. */
    public void destroyed(long objectType, long handle) {
        ObjectType type = ObjectType.of(objectType);
        if (type != null) {
            objects.destroyed(type, handle);
        }
        if (draws != null) {
            draws.names.destroyed(objectType, handle);
        }
    }

    /** Returns true if a pass with this mask uses multiview. The sampling of draws learns the number of views here. */
    public boolean noteViews(int viewMask) {
        if (draws != null && viewMask != 0) {
            draws.mostViews.accumulateAndGet(Integer.bitCount(viewMask), Math::max);
        }
        return viewMask != 0;
    }

    public QueueFamily family(int index) {
        return index >= 0 && index < traits.families().size()
                ? traits.families().get(index)
                : QueueFamily.UNKNOWN;
    }

    /** The family of a pool or queue that was created unseen. It is known where only one is possible. */
    public QueueFamily onlyFamily(boolean renders) {
        QueueFamily only = QueueFamily.UNKNOWN;
        int possible = 0;
        for (int i = 0; i < traits.families().size(); i++) {
            if (family(i).graphics() || !renders) {
                only = possible++ == 0 ? family(i) : QueueFamily.UNKNOWN;
            }
        }
        return only;
    }
}
