package io.gpupass.frames;

import io.gpupass.options.Options;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Whether one device is being timed, and which causes of drops have been logged for it. Any thread may enter. */
public final class DeviceHealth {
    final Reporter reporter;
    final Edges edges;
    private final Options options;
    private final StopState jvm;
    private final Set<Cause> said = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String stopReason;
    private volatile boolean lost;
    private volatile boolean exiting;

    public DeviceHealth(Options options, Reporter reporter) {
        this.options = options;
        this.reporter = reporter;
        edges = reporter.edges();
        jvm = reporter.stopState();
    }

    /** Logs the cause, unless that has been done before. */
    public void say(Cause cause) {
        say(cause, "");
    }

    /** Does the same for a cause whose sentence has a place for a {@code {detail}}. */
    public void say(Cause cause, String detail) {
        if (!said.contains(cause) && said.add(cause)) {
            reporter.warn(cause.message(options).replace("{detail}", detail));
        }
    }

    public void deviceLost() {
        lost = true;
        stop("The device was lost, so timing has stopped. Frames in flight count as dropped.");
    }

    /** Stops the timing of this device for good, and logs why. Other devices go on. */
    public synchronized void stop(String reason) {
        if (!isStopped()) {
            stopReason = reason;
            reporter.warn(reason);
        }
    }

    public boolean isStopped() {
        return stopReason != null || jvm.isStopped();
    }

    public @Nullable String stopReason() {
        return stopReason != null ? stopReason : jvm.reason();
    }

    public boolean isLost() {
        return lost;
    }

    /** Returns true while nothing needs timestamps: the JVM is exiting, or timing is paused and nothing is measured. */
    public boolean isPaused() {
        return exiting || (!reporter.enabled() && edges.openMeasurements == 0);
    }

    /** Returns true while frames are to count nowhere, although a measurement may go on. */
    boolean isPausedForFrames() {
        return exiting || !reporter.enabled();
    }

    public void exiting() {
        exiting = true;
    }
}
