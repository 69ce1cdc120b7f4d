package io.gpupass.vulkan;

import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import io.gpupass.model.ClockReading;
import io.gpupass.model.DrawSource;
import io.gpupass.model.NameDirectory;
import io.gpupass.options.Options;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.Driver;
import io.gpupass.vulkan.driver.GpuException;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.submit.Queues;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The capture of one device, from its creation to its end. */
public final class DeviceCapture extends FrameSource {
    private static final long EXIT_WAIT_NS = 250_000_000L;
    private static final long PERIOD_MAX_AGE_NS = 100_000_000L;
    private static final long EXIT_POLL_NS = 2_000_000L;
    private static final String NO_PASSES = "No passes seen yet: the program has a Vulkan device, but has submitted"
            + " no render pass or dispatch to a queue that is timed. If it is still loading, all is well."
            + " Timing starts with the first; transfers alone end no frame.";

    public final DeviceContext context;
    private final Reporter reporter;
    public final HostBuffers buffers;
    public final Queues queues;

    /** Held while the clock is read, so that the device cannot be destroyed in the middle of it. */
    private final Object clockLock = new Object();

    /** The latest reading of the clock, which is repeated while the device may not be called. */
    private @Nullable ClockReading lastClock;

    private long periodReadNanos;

    public DeviceCapture(DeviceContext context, Reporter reporter) {
        super(
                context.traits.info().withPeriod(() -> context.periodNs),
                context.options,
                context.health,
                NO_PASSES,
                context.gpu.nanoTime());
        DeviceTraits traits = context.traits;
        this.context = context;
        periodReadNanos = context.gpu.nanoTime();
        this.reporter = reporter;
        buffers = new HostBuffers(context);
        if (traits.unseenSwapchains()) {
            frames.ends.expectUnseenSwapchain(context.gpu.nanoTime());
        }
        queues = new Queues(context, buffers, frames, notes);
        notes.addToStartMessage(
                traits.readsDirectly() ? "Results are read directly." : "Results are copied on the GPU.");
        sayWhatCannotBeTimed(traits, context.options);
        readClock();
    }

    @Override
    public @Nullable DrawSource draws() {
        return context.draws == null ? null : context.draws.sampler;
    }

    /** A performance query may have to be a buffer's first and last command, so nothing can safely be added. */
    public void hostCreatedPerformancePool() {
        health.stop("The program has performance queries of its own, so this device is not timed.");
    }

    /** The host has waited for the GPU, or polled it, with success. */
    public void waited() {
        if (queues.mayCallDevice()) {
            synchronized (clockLock) {
                queues.waited();
            }
        }
    }

    /** Before the host destroys the device (00378): the one place where the agent waits, for a bounded time. */
    public void destroy() {
        boolean complete = false;
        try {
            complete = queues.awaitOwnWork();
        } finally {
            // Whatever was thrown, the timing thread must not go on to poll a device that is gone.
            try {
                close();
            } finally {
                if (complete) {
                    context.gpu.destroy();
                } else {
                    reporter.warn(
                            "The device is being destroyed with work still pending, so the agent's objects stay.");
                }
            }
        }
        reporter.awaitDrained(this);
    }

    /** The driver is about to go while the device still exists: from here on it must not be called. */
    public void close() {
        synchronized (clockLock) {
            queues.close();
        }
    }

    @Override
    public NameDirectory labels() {
        return context.names;
    }

    @Override
    public void endFrame() {
        queues.endFrame();
    }

    @Override
    public boolean settle(Flush flush) {
        return queues.settle(flush);
    }

    @Override
    public void tick() {
        long now = context.gpu.nanoTime();
        if (context.traits.driver() == Driver.MOLTEN_VK && now - periodReadNanos > PERIOD_MAX_AGE_NS) {
            synchronized (clockLock) {
                if (queues.mayCallDevice()) {
                    periodReadNanos = now;
                    context.periodNs = context.gpu.readPeriodNs();
                }
            }
        }
        queues.harvestIfIdle(now);
        if (!queues.isClosed()) {
            notes.explain(now, false);
        }
    }

    @Override
    public @Nullable ClockReading readClock() {
        synchronized (clockLock) {
            try {
                if (queues.mayCallDevice()) {
                    lastClock = context.gpu.readClock();
                }
                return queues.isClosed() || health.isLost() ? null : lastClock;
            } catch (GpuException e) {
                return null;
            }
        }
    }

    @Override
    public void finish() {
        long deadline = System.nanoTime() + EXIT_WAIT_NS;
        // The host's threads may still be submitting, and frames that they begin now would only count as dropped.
        health.exiting();
        while (queues.harvestNow() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(EXIT_POLL_NS);
        }
        close();
    }

    @Override
    public boolean closed() {
        return queues.isClosed();
    }

    private void sayWhatCannotBeTimed(DeviceTraits traits, Options options) {
        boolean anyTimed = false;
        for (QueueFamily family : traits.families()) {
            anyTimed |= family.canCopyQueries() && traits.canTime(family);
        }
        if (!anyTimed || !(traits.info().periodNs() > 0)) {
            health.stop(traits.info().name() + " has no timestamps on its graphics and compute queues, so the"
                    + " program runs untimed.");
        } else if (traits.deviceGroup()) {
            health.stop("The device is a group of several GPUs, so the program runs untimed.");
        } else if (options.stats() && !traits.statistics()) {
            health.say(VulkanCause.NO_STATISTICS);
        }
        if (options.draws() && context.draws == null) {
            health.say(VulkanCause.NO_DRAWS);
        }
    }
}
