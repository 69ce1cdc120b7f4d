package io.gpupass.vulkan;

import io.gpupass.frames.Reporter;
import io.gpupass.naming.NativeText;
import io.gpupass.naming.stacks.HostStack;
import io.gpupass.options.Options;
import io.gpupass.support.SafeText;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** All the devices of the JVM, and what stops them all at once. */
public final class Captures {
    private final Options options;
    private final Reporter reporter;
    private final boolean late;
    private final List<DeviceCapture> live = new CopyOnWriteArrayList<>();
    private final AtomicBoolean refused = new AtomicBoolean();
    private volatile @Nullable String stopReason;

    public Captures(Options options, Reporter reporter, boolean late) {
        this.options = options;
        this.reporter = reporter;
        this.late = late;
    }

    public boolean wantsStatistics() {
        return options.stats();
    }

    /** Whether the agent was attached to a program that was already running. */
    public boolean isLate() {
        return late;
    }

    public boolean isStopped() {
        return stopReason != null;
    }

    public void vulkanReached() {
        reporter.vulkanReached();
    }

    public DeviceCapture start(Gpu gpu, DeviceTraits traits, NativeText memory) {
        reporter.vulkanReached();
        DeviceCapture capture =
                new DeviceCapture(gpu, traits, options, reporter, memory, new HostStack(options.skip()));
        live.add(capture);
        String reason = stopReason;
        if (reason != null) {
            capture.stop(reason);
        }
        reporter.deviceCreated(capture);
        return capture;
    }

    public void forget(DeviceCapture capture) {
        live.remove(capture);
    }

    /** One copy of LWJGL cannot be used. */
    public void refuse(Throwable cause) {
        if (refused.compareAndSet(false, true)) {
            reporter.vulkanReached();
            reporter.stopped(cannotLink(cause));
        }
    }

    /** Something went wrong inside the agent: timing stops for good, and the host runs on. */
    public synchronized void fault(Throwable cause) {
        if (stopReason == null) {
            // Set first, in case there is no memory left for a better sentence.
            stopReason = "Timing has stopped after a fault in the agent.";
            for (DeviceCapture capture : live) {
                capture.stop(stopReason);
            }
            reporter.stopped(
                    cause instanceof IncompatibleClassChangeError || cause instanceof NoClassDefFoundError
                            ? cannotLink(cause)
                            : SafeText.fault(cause));
        }
    }

    private static String cannotLink(Throwable cause) {
        String why = cause instanceof UnsupportedOperationException ? cause.getMessage() : cause.toString();
        return "The agent cannot link to this LWJGL, so the program runs untimed. It needs LWJGL 3.2.3 or a later 3.x"
                + " on a 64-bit JVM: " + NativeText.oneLine(String.valueOf(why));
    }
}
