package io.gpupass.publish;

import io.gpupass.publish.log.Log;
import io.gpupass.support.SafeText;
import io.gpupass.support.Worker;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What all threads share: the devices, the log, and whether timing is on and why not. */
public final class State implements Worker.Faults {
    static final String NO_DEVICE =
            "No Vulkan device yet: nothing is timed until the program creates one through LWJGL.";

    public final PublishedDevices devices = new PublishedDevices();
    public final Log log;
    public final AtomicLong lostNotifications = new AtomicLong();
    public volatile boolean paused;
    public volatile boolean vulkanReached;

    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean failed = new AtomicBoolean();
    private volatile @Nullable String stopReason;

    State(@Nullable Path logback) {
        log = new Log(logback, this);
    }

    public boolean enabled() {
        return !paused && !failed.get();
    }

    public boolean failed() {
        return failed.get();
    }

    boolean stopped() {
        return stopReason != null;
    }

    void stop(String reason) {
        if (!failed.get()) {
            stopReason = reason;
        }
        if (said.add(reason)) {
            log.warn(reason);
        }
    }

    /** A device has come after all, as it may from a second copy of LWJGL. */
    void resume() {
        if (!failed.get()) {
            stopReason = null;
        }
    }

    @Override
    public void fail(Throwable fault) {
        if (!failed.getAndSet(true)) {
            String reason = SafeText.fault(fault);
            stopReason = reason;
            log.warn(reason);
        }
    }

    public String status(@Nullable PublishedDevice device) {
        String reason = stopReason;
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
