package io.gpupass.publish.state;

import io.gpupass.frames.StopState;
import io.gpupass.memory.LiveObjects;
import io.gpupass.model.Advisor;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.Notices;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What all threads share: the devices, whether timing is on, and the sentences of {@code Status}. */
public final class State {
    public static final String NO_DEVICE =
            "No Vulkan device yet: nothing is timed until the program creates one through LWJGL."
                    + " An OpenGL context that draws is timed too, but there is none yet.";

    private final PublishedDevices devices = new PublishedDevices();
    private final Notices notices;
    private final StopState stop;
    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private final List<Advisor> advisors = new CopyOnWriteArrayList<>();
    private volatile @Nullable String declinedReason;
    private volatile @Nullable LiveObjects liveObjects;
    private volatile boolean paused;
    private volatile boolean hasLwjgl;
    private volatile boolean apiReached;
    private volatile boolean exiting;
    private volatile boolean heapFull;

    public State(Notices notices) {
        this.notices = notices;
        stop = new StopState(notices);
    }

    public PublishedDevices devices() {
        return devices;
    }

    /** Call this once, for {@code memory=on}. */
    public void trackMemory() {
        LiveObjects objects = new LiveObjects(notices, new LongSupplier() {
            @Override
            public long getAsLong() {
                return devices.framesEnded();
            }
        });
        addAdvisor(objects);
        liveObjects = objects;
    }

    /** Returns null unless memory is tracked. */
    public @Nullable LiveObjects liveObjects() {
        return liveObjects;
    }

    /** An agent that has stopped, or that cannot hook the program, must not seem to have found no leak. */
    public MemoryReport memory() {
        LiveObjects objects = liveObjects;
        if (objects == null || stop.isStopped() || (hasDeclined() && objects.hasSeenNone())) {
            return MemoryReport.EMPTY;
        }
        return objects.report();
    }

    public Notices notices() {
        return notices;
    }

    public StopState stop() {
        return stop;
    }

    public boolean enabled() {
        return !paused;
    }

    public void setEnabled(boolean enabled) {
        paused = !enabled;
    }

    /** Returns true once the host has loaded a class of LWJGL. */
    public boolean hasLwjgl() {
        return hasLwjgl || apiReached;
    }

    public void noteLwjgl() {
        hasLwjgl = true;
    }

    /** Returns true once the host has called a graphics API. */
    public boolean apiReached() {
        return apiReached;
    }

    public void noteApiReached() {
        apiReached = true;
    }

    /** Returns true once the JVM has begun to exit. */
    public boolean exiting() {
        return exiting;
    }

    public void noteExiting() {
        exiting = true;
    }

    /** Notes whether the timing thread is waiting for memory. */
    public void setHeapFull(boolean full) {
        heapFull = full;
    }

    public boolean hasDeclined() {
        return declinedReason != null;
    }

    /** Logs once why something cannot be timed, and keeps the reason for {@code Status}. */
    public void decline(String reason) {
        declinedReason = reason;
        if (said.add(reason)) {
            notices.warn(reason);
        }
    }

    /** Call this when a device can be timed after all, as one from a second copy of LWJGL may be. */
    public void forgetDeclined() {
        declinedReason = null;
    }

    public void addAdvisor(Advisor advisor) {
        advisors.add(advisor);
    }

    public List<Advisor> advisors() {
        return advisors;
    }

    public String status(@Nullable PublishedDevice device) {
        String declined = declinedReason;
        boolean live = device != null && device.source() != null;
        String reason = stop.isStopped() ? stop.reason() : live ? null : declined;
        StringBuilder status = new StringBuilder();
        if (paused && reason == null) {
            status.append("Timing is paused: set Enabled to resume. ");
        }
        if (heapFull && reason == null) {
            status.append("Reports are waiting for memory, because the Java heap is full. ");
        }
        status.append(reason != null ? reason : device == null ? NO_DEVICE : device.status());
        if (reason == null && declined != null) {
            status.append(' ').append(declined);
        }
        for (Advisor source : advisors) {
            String remark = source.remark();
            status.append(remark.isEmpty() ? "" : " ").append(remark);
        }
        return status.toString();
    }
}
