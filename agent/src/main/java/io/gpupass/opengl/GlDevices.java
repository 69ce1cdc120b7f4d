package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.model.DeviceInfo;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The GPUs that the host draws on. A device outlives its contexts, until their window system is terminated. */
final class GlDevices {
    private final Contexts contexts;
    private volatile GlDevice[] all = {};
    private @Nullable GlNaming naming;

    GlDevices(Contexts contexts) {
        this.contexts = contexts;
    }

    synchronized GlNaming naming() {
        if (naming == null) {
            naming = new GlNaming(contexts.reporter);
        }
        return naming;
    }

    /** Makes the current context a queue of its GPU, which is known by its name. */
    GlQueue addQueue(GlContext context, GlState state, boolean startsLate) {
        DeviceInfo info = state.driver.traits().info();
        GlClock clock = new GlClock(state.driver);
        GlDevice created = null;
        GlQueue queue;
        synchronized (this) {
            GlDevice device = null;
            for (GlDevice known : all) {
                device = !known.closed() && known.device().name().equals(info.name()) ? known : device;
            }
            if (device == null) {
                created = new GlDevice(info, clock, contexts, state.naming, startsLate);
                device = created;
                GlDevice[] open =
                        Arrays.stream(all).filter(known -> !known.closed()).toArray(GlDevice[]::new);
                GlDevice[] grown = Arrays.copyOf(open, open.length + 1);
                grown[open.length] = created;
                all = grown;
            }
            queue = device.addQueue(context, state);
        }
        if (created != null) {
            contexts.reporter.deviceCreated(created);
        }
        return queue;
    }

    /** Returns the device for a swap that comes without a context that has drawn. */
    @Nullable
    GlDevice latest() {
        GlDevice[] known = all;
        return known.length == 0 ? null : known[known.length - 1];
    }

    /** A shader may be compiled on another context than the one that draws, so every device hears of each wait. */
    void blocked(Blocking kind, long nanos) {
        for (GlDevice device : all) {
            device.blocked(kind, nanos);
        }
    }

    /** Ends the devices that have no context left. With {@code noContexts}, the names start afresh too. */
    void endUnused(boolean noContexts) {
        GlDevice[] unused;
        synchronized (this) {
            unused = Arrays.stream(all).filter(device -> !device.hasQueues()).toArray(GlDevice[]::new);
            all = Arrays.stream(all).filter(GlDevice::hasQueues).toArray(GlDevice[]::new);
            naming = noContexts ? null : naming;
        }
        for (GlDevice device : unused) {
            device.finish();
            contexts.reporter.awaitDrained(device);
        }
    }
}
