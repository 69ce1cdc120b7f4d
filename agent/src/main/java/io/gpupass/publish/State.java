package io.gpupass.publish;

import io.gpupass.frames.StopState;
import io.gpupass.publish.log.Log;
import io.gpupass.support.Worker;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What all threads share: the devices, the log, and whether timing is on and why not. */
public final class State implements Worker.Faults {
    static final String NO_DEVICE =
            "No Vulkan device yet: nothing is timed until the program creates one through LWJGL.";

    public final PublishedDevices devices = new PublishedDevices();
    public final Log log;
    final StopState stop;
    public final AtomicLong lostNotifications = new AtomicLong();
    public volatile boolean paused;
    public volatile boolean apiReached;

    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String declinedReason;

    State(@Nullable Path logback) {
        log = new Log(logback, this);
        stop = new StopState(log);
    }

    public boolean enabled() {
        return !paused;
    }

    public boolean failed() {
        return stop.isStopped();
    }

    boolean hasDeclined() {
        return declinedReason != null;
    }

    void decline(String reason) {
        declinedReason = reason;
        if (said.add(reason)) {
            log.warn(reason);
        }
    }

    /** A device has come after all, as it may from a second copy of LWJGL. */
    void forgetDeclined() {
        declinedReason = null;
    }

    @Override
    public void fail(Throwable fault) {
        stop.fail(fault);
    }

    public String status(@Nullable PublishedDevice device) {
        String reason = stop.isStopped() ? stop.reason() : declinedReason;
        String status = reason != null ? reason : device == null ? NO_DEVICE : device.status();
        if (paused && reason == null) {
            status = "Timing is paused: set Enabled to resume. " + status;
        }
        if (log.lost() > 0) {
            status += " " + log.lost() + " log lines were lost to a slow appender.";
        }
        if (lostNotifications.get() > 0) {
            status += " " + lostNotifications.get() + " notifications were lost to a slow listener.";
        }
        return status;
    }
}
