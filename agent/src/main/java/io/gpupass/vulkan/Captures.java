package io.gpupass.vulkan;

import io.gpupass.frames.Reporter;
import io.gpupass.naming.NativeText;
import io.gpupass.naming.stacks.HostStack;
import io.gpupass.options.Options;
import java.util.concurrent.atomic.AtomicBoolean;

/** Starts the capture of each Vulkan device, and reports what goes wrong in a hook. */
public final class Captures {
    private final Options options;
    private final Reporter reporter;
    private final boolean late;
    private final AtomicBoolean refused = new AtomicBoolean();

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
        return reporter.stopState().isStopped();
    }

    public void apiReached() {
        reporter.apiReached();
    }

    public DeviceCapture start(Gpu gpu, DeviceTraits traits, NativeText memory) {
        reporter.apiReached();
        DeviceCapture capture =
                new DeviceCapture(gpu, traits, options, reporter, memory, new HostStack(options.skip()));
        reporter.deviceCreated(capture);
        return capture;
    }

    /** One copy of LWJGL cannot be used. */
    public void refuse(Throwable cause) {
        if (refused.compareAndSet(false, true)) {
            reporter.apiReached();
            reporter.declined(cannotLink(cause));
        }
    }

    /** Something went wrong inside the agent: timing stops for good, and the host runs on. */
    public void fault(Throwable cause) {
        if (cause instanceof IncompatibleClassChangeError || cause instanceof NoClassDefFoundError) {
            reporter.stopState().stop(cannotLink(cause));
        } else {
            reporter.stopState().fail(cause);
        }
    }

    private static String cannotLink(Throwable cause) {
        String why = cause instanceof UnsupportedOperationException ? cause.getMessage() : cause.toString();
        return "The agent cannot link to this LWJGL, so the program runs untimed. It needs LWJGL 3.2.3 or a later 3.x"
                + " on a 64-bit JVM: " + NativeText.oneLine(String.valueOf(why));
    }
}
