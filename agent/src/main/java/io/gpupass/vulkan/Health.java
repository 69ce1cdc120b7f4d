package io.gpupass.vulkan;

import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.options.Options;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Whether a device is still timed, and which causes have been said. Any thread may enter. */
final class Health {
    private static final Cause[] CAUSES = Cause.values();

    private final Options options;
    private final Reporter reporter;
    private final AtomicLong said = new AtomicLong();
    private final StopState stop;
    private volatile boolean lost;
    private volatile boolean exiting;

    Health(Options options, Reporter reporter) {
        this.options = options;
        this.reporter = reporter;
        stop = reporter.stopState().forDevice();
    }

    void say(Cause cause) {
        if (isFirst(cause)) {
            reporter.warn(cause.message(options));
        }
    }

    /** Without an iterator: a program may drop passes in every frame. */
    void sayAll(Set<Cause> causes) {
        for (Cause cause : CAUSES) {
            if (causes.contains(cause)) {
                say(cause);
            }
        }
    }

    void failed(GpuException failure) {
        if (failure.isDeviceLost()) {
            deviceLost();
        } else if (isFirst(Cause.CALL_FAILED)) {
            reporter.warn(Cause.CALL_FAILED.message(options) + " (" + failure.getMessage() + ").");
        }
    }

    void deviceLost() {
        lost = true;
        stop("The device was lost, so timing has stopped. Frames in flight count as dropped.");
    }

    /** Nothing more is written into the host's buffers or added to its submits. */
    void stop(String reason) {
        stop.stop(reason);
    }

    boolean isStopped() {
        return stop.isStopped();
    }

    @Nullable
    String stopReason() {
        return stop.reason();
    }

    boolean isLost() {
        return lost;
    }

    boolean isPaused() {
        return exiting || !reporter.enabled();
    }

    void exiting() {
        exiting = true;
    }

    @SuppressWarnings("EnumOrdinal")
    private boolean isFirst(Cause cause) {
        long bit = 1L << cause.ordinal();
        return (said.get() & bit) == 0 && (said.getAndAccumulate(bit, (all, one) -> all | one) & bit) == 0;
    }
}
