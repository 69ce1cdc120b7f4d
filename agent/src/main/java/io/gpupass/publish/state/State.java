package io.gpupass.publish.state;

import io.gpupass.frames.Edges;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.memory.LiveObjects;
import io.gpupass.model.Advisor;
import io.gpupass.model.EndedBy;
import io.gpupass.model.FrameMethod;
import io.gpupass.model.MemoryReport;
import io.gpupass.options.Options;
import io.gpupass.options.Rule;
import io.gpupass.publish.log.Log;
import io.gpupass.recording.RunMember;
import io.gpupass.support.JdkLibraries;
import io.gpupass.support.Threads;
import io.gpupass.support.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What all threads share: the devices, the log, whether timing is on, and the sentences of {@code Status}. */
public final class State implements Reporter, FrameMethod, Worker.Faults {
    public static final String NO_DEVICE =
            "No Vulkan device yet: nothing is timed until the program creates one through LWJGL."
                    + " An OpenGL context that draws is timed too, but there is none yet.";

    private static final long DRAIN_TIMEOUT_MS = 1_000;

    /** At exit we wait only for our own work and for the last write of a recording, never for a user's code. */
    private static final long EXIT_TIMEOUT_MS = 10_000;

    public final Log log;
    public final PublishedDevices devices = new PublishedDevices();
    public final Measurements measurements;

    /** The timing thread asks these for messages, and their remarks stand in {@code Status}. */
    public final List<Advisor> advisors = new CopyOnWriteArrayList<>();

    /** Counted down once the MXBean exists, or it is clear that it never will. */
    public final CountDownLatch registered = new CountDownLatch(1);

    /** Counted down once the devices that were live at exit have ended, and the outputs have all their results. */
    public final CountDownLatch exited = new CountDownLatch(1);

    private final Edges edges = new Edges();
    private final StopState stop;
    private final @Nullable LiveObjects liveObjects;
    private final Set<String> said = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Thread timingThread;
    private volatile @Nullable String declinedReason;
    private volatile boolean paused;
    private volatile boolean hasLwjgl;
    private volatile boolean apiReached;
    private volatile boolean exiting;
    private volatile boolean heapFull;

    public State(Options options, @Nullable RunMember run) {
        log = new Log(options.logback(), run, this);
        stop = new StopState(log);
        measurements = new Measurements(edges);
        for (Rule rule : options.rules()) {
            if (rule.use() == Rule.Use.FRAME) {
                edges.endFramesAt(rule.place());
            }
        }
        advisors.add(log);
        liveObjects = options.memory() ? new LiveObjects(log, devices) : null;
        if (liveObjects != null) {
            advisors.add(liveObjects);
        }
    }

    /** Starts the threads of the log and of timing, and the hook that writes everything out at exit. */
    public void start(Runnable timing) {
        Threads.onDeath(this);
        log.start();
        Thread thread = Threads.daemon("gpupass-timing", timing);
        timingThread = thread;
        thread.start();
        Runnable exit = new Runnable() {
            @Override
            public void run() {
                exiting = true;
                wakeTimingThread();
                Threads.await(exited, thread.isAlive() ? EXIT_TIMEOUT_MS : 0);
                stop.logFault();
                log.close();
            }
        };
        try {
            Runtime.getRuntime().addShutdownHook(Threads.daemon("gpupass-exit", exit));
        } catch (IllegalStateException alreadyExiting) {
            warn("The JVM is already exiting, so the last lines may be missing.");
        }
    }

    public void wakeTimingThread() {
        LockSupport.unpark(timingThread);
    }

    /** Returns what to run when the host first loads LWJGL. */
    public Runnable onLwjgl() {
        return new Runnable() {
            @Override
            public void run() {
                JdkLibraries.load();
                hasLwjgl = true;
                wakeTimingThread();
            }
        };
    }

    public boolean hasLwjgl() {
        return hasLwjgl || apiReached;
    }

    @Override
    public void apiReached() {
        if (!apiReached) {
            apiReached = true;
            wakeTimingThread();
        }
    }

    public boolean wasApiReached() {
        return apiReached;
    }

    public boolean isExiting() {
        return exiting;
    }

    @Override
    public void deviceCreated(FrameSource source) {
        // A device can be timed after all, as one from a second copy of LWJGL may be.
        declinedReason = null;
        apiReached = true;
        devices.add(source);
        wakeTimingThread();
    }

    /** Ends a device, which from now on has this status. */
    public void end(PublishedDevice device, String status) {
        if (liveObjects != null) {
            // The table of memory must see the device's last frames while the device still counts them.
            liveObjects.frame();
        }
        devices.end(device, status);
    }

    @Override
    public void awaitDrained(FrameSource source) {
        long startNanos = System.nanoTime();
        for (PublishedDevice device : devices.live()) {
            if (source.equals(device.source())) {
                wakeTimingThread();
                // A short program may read the MXBean next, so if it has a report we also wait for the bean to exist.
                if (Threads.await(device.ended, DRAIN_TIMEOUT_MS)
                        && device.ledger.lastWindow().report().frames() > 0
                        && !exiting) {
                    long waitedMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
                    Threads.await(registered, DRAIN_TIMEOUT_MS - waitedMs);
                }
            }
        }
        if (exited.getCount() == 0) {
            // The host calls from a shutdown hook of its own. Ours may have ended, and nobody else would flush the log.
            log.close();
        }
    }

    @Override
    public Edges edges() {
        return edges;
    }

    @Override
    public void methodEntered() {
        if (edges.programEnds() == EndedBy.METHOD) {
            edges.noteFrameMethod(true);
            for (FrameSource source : devices.sources()) {
                source.frameMethodEntered();
            }
        }
    }

    @Override
    public void methodReturned() {
        if (edges.programEnds() == EndedBy.METHOD) {
            edges.noteFrameMethod(false);
            for (FrameSource source : devices.sources()) {
                source.endFrame();
            }
        }
    }

    /** Returns the table of GPU memory, or null with {@code memory=off}. */
    public @Nullable LiveObjects liveObjects() {
        return liveObjects;
    }

    /** An agent that has stopped, or that cannot hook the program, must not seem to have found no leak. */
    public MemoryReport memory() {
        if (liveObjects == null || stop.isStopped() || (hasDeclined() && liveObjects.hasSeenNone())) {
            return MemoryReport.EMPTY;
        }
        return liveObjects.report();
    }

    @Override
    public void info(String message) {
        log.info(message);
    }

    @Override
    public void warn(String message) {
        log.warn(message);
    }

    /** Logs only the first warning on this topic. */
    public void warnOnce(String topic, String message) {
        if (said.add(topic)) {
            warn(message);
        }
    }

    @Override
    public StopState stopState() {
        return stop;
    }

    @Override
    public void fail(Throwable fault) {
        stop.fail(fault);
    }

    @Override
    public boolean enabled() {
        return !paused;
    }

    public void setEnabled(boolean enabled) {
        paused = !enabled;
    }

    /** Notes whether the timing thread is waiting for memory. */
    public void setHeapFull(boolean full) {
        heapFull = full;
    }

    @Override
    public void declined(String reason) {
        declinedReason = reason;
        warnOnce(reason, reason);
    }

    public boolean hasDeclined() {
        return declinedReason != null;
    }

    public String status(@Nullable PublishedDevice device) {
        String declined = declinedReason;
        boolean live = device != null && device.source() != null;
        String reason = stop.isStopped() ? stop.reason() : live ? null : declined;
        List<String> sentences = new ArrayList<>();
        if (reason != null) {
            sentences.add(reason);
        } else {
            sentences.add(paused ? "Timing is paused: set Enabled to resume." : "");
            sentences.add(heapFull ? "Reports are waiting for memory, because the Java heap is full." : "");
            sentences.add(device == null ? NO_DEVICE : device.status());
            sentences.add(declined == null ? "" : declined);
        }
        advisors.forEach(advisor -> sentences.add(advisor.remark()));
        sentences.removeIf(String::isEmpty);
        return String.join(" ", sentences);
    }
}
