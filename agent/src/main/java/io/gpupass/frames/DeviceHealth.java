package io.gpupass.frames;

import io.gpupass.model.Notices;
import io.gpupass.options.Options;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Whether one device is being timed, and which causes of drops have been logged for it. Any thread may enter. */
public final class DeviceHealth {
    private final Options options;
    private final Reporter reporter;
    private final StopState stop;
    private final Set<Cause> said = ConcurrentHashMap.newKeySet();
    private volatile boolean lost;
    private volatile boolean exiting;

    public DeviceHealth(Options options, Reporter reporter) {
        this.options = options;
        this.reporter = reporter;
        stop = reporter.stopState().forDevice();
    }

    /** Logs the cause, unless that has been done before. */
    public void say(Cause cause) {
        say(cause, "");
    }

    /** The same for a cause whose sentence has a place for a {@code {detail}}. */
    public void say(Cause cause, String detail) {
        if (!said.contains(cause) && said.add(cause)) {
            reporter.warn(cause.message(options).replace("{detail}", detail));
        }
    }

    public void deviceLost() {
        lost = true;
        stop("The device was lost, so timing has stopped. Frames in flight count as dropped.");
    }

    /** Stops the timing of this device for good. Other devices go on. */
    public void stop(String reason) {
        stop.stop(reason);
    }

    public boolean isStopped() {
        return stop.isStopped();
    }

    public @Nullable String stopReason() {
        return stop.reason();
    }

    public boolean isLost() {
        return lost;
    }

    /** True while nothing needs timestamps: the JVM is exiting, or the user has paused timing and measures nothing. */
    public boolean isPaused() {
        return exiting || (!reporter.enabled() && !edges().isMeasuring());
    }

    /** True while frames are to count nowhere, although a measurement may go on. */
    boolean isPausedForFrames() {
        return exiting || !reporter.enabled();
    }

    Notices notices() {
        return reporter;
    }

    Edges edges() {
        return reporter.edges();
    }

    public void exiting() {
        exiting = true;
    }
}
