package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.model.DeviceInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The GPUs that the host draws on. A device outlives its contexts, until their window system is terminated. */
final class GlDevices {
    volatile GlNaming naming;

    private final Contexts contexts;
    private volatile GlDevice[] all = {};

    GlDevices(Contexts contexts) {
        this.contexts = contexts;
        naming = new GlNaming(contexts.reporter);
    }

    /** Makes the current context a queue of its GPU, which is known by its name. A {@code restart} is in mid-frame. */
    GlQueue addQueue(GlContext context, boolean restart) {
        DeviceInfo info = context.state.driver.traits().info();
        GlClock clock = new GlClock(context.state.driver);
        GlQueue queue;
        synchronized (this) {
            List<GlDevice> open = new ArrayList<>(List.of(all));
            open.removeIf(GlDevice::closed);
            for (GlDevice known : open) {
                if (known.device().name().equals(info.name())) {
                    return known.addQueue(context);
                }
            }
            queue = new GlDevice(info, clock, contexts, context.state.naming).addQueue(context);
            queue.batches.startsLate = restart;
            open.add(queue.device);
            all = open.toArray(new GlDevice[0]);
        }
        contexts.reporter.deviceCreated(queue.device);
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
            device.openFrame().blocked(kind, nanos);
        }
    }

    /** Ends the devices that have no context left. With {@code noContexts}, the names start afresh too. */
    void endUnused(boolean noContexts) {
        List<GlDevice> unused;
        synchronized (this) {
            unused =
                    Arrays.stream(all).filter(device -> device.queues.isEmpty()).toList();
            all = Arrays.stream(all).filter(device -> !unused.contains(device)).toArray(GlDevice[]::new);
            naming = noContexts ? new GlNaming(contexts.reporter) : naming;
        }
        for (GlDevice device : unused) {
            device.finish();
            contexts.reporter.awaitDrained(device);
        }
    }
}
