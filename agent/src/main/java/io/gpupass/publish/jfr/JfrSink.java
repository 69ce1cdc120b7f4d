package io.gpupass.publish.jfr;

import io.gpupass.memory.LiveObjects;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Notices;
import io.gpupass.recording.RunMember;
import io.gpupass.support.Threads;
import io.gpupass.support.Worker;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Feeds Flight Recorder once anyone has started it, and starts it only for {@code record=}. The timing thread only
 * queues. A worker starts Flight Recorder and commits the events, either of which may take long or block.
 */
public final class JfrSink {
    /**
     * The queue takes about 16 MB when it holds this many passes. That is two seconds of 30 passes at 4,000 frames a
     * second, which outlasts Flight Recorder's start.
     */
    static final int MAX_QUEUED_PASSES = HeapBudget.fit(1 << 18);

    /** Shares of time and the stacks of memory are written this seldom, since they may change with every frame. */
    static final long SUMS_EVERY_NS = 500_000_000;

    private static final long EXIT_WAIT_MS = 5_000;

    private final Notices notices;
    private final @Nullable MemoryEvents memory;
    private final boolean hasJfr = ModuleLayer.boot().findModule("jdk.jfr").isPresent();
    private final Worker worker = new Worker("gpupass-record", this::fail);
    private final Set<DeviceEvents> devices = ConcurrentHashMap.newKeySet();
    private final CountDownLatch prepared = new CountDownLatch(1);

    /** Counted down once no more events will be written. */
    private final CountDownLatch drained = new CountDownLatch(1);

    private volatile @Nullable RecordingFile file;
    private volatile @Nullable Thread workerThread;

    // Only the timing thread uses these fields.
    private boolean started;
    private int devicesSeen;
    private boolean saidOverflow;

    // Only the worker uses these.
    private @Nullable EventClock clock;
    private boolean registered;

    /** The program's GPU memory is recorded too, unless {@code objects} is null. */
    public JfrSink(Notices notices, @Nullable LiveObjects objects) {
        this.notices = notices;
        memory = objects == null ? null : new MemoryEvents(objects);
        worker.add(this::prepare);
    }

    /**
     * Starts the recording of {@code record=}, and returns at once. Call it first and early, because Flight Recorder
     * cannot be started once the JVM is exiting.
     *
     * @param startTime when the agent started
     */
    public void recordTo(Path path, Instant startTime, @Nullable RunMember run) {
        if (!hasJfr) {
            notices.warn(refusal(path, "this Java runtime has no Flight Recorder (the jdk.jfr module)"));
            return;
        }
        file = new RecordingFile(path, startTime, notices, run);
        // This comes last, because a full heap makes the caller try again with a new sink.
        start();
    }

    static String refusal(Path path, String cause) {
        return "Not recording to " + path + ": " + cause + ". Timing goes on.";
    }

    /** Returns true if events are wanted. A short program may be over before they are registered, so ask early. */
    boolean isOn() {
        if (!started && isRunning() && hasJfr && FlightRecorder.isInitialized()) {
            start();
        }
        return started && isRunning();
    }

    private boolean isRunning() {
        return drained.getCount() > 0;
    }

    private void start() {
        // A JVM that has begun to exit refuses to start a recording, and ends a user's own without waiting for events
        // that are not registered yet. The worker itself may hang on a dead mount.
        Thread hold = Threads.daemon("gpupass-record-hold", () -> await(prepared));
        hold.setDaemon(false);
        hold.start();
        worker.start();
        started = true;
    }

    private void prepare() {
        workerThread = Thread.currentThread();
        try {
            if (file != null) {
                file.start(this::register);
            }
            isReady();
        } catch (RuntimeException | Error failure) {
            fail(failure);
        } finally {
            prepared.countDown();
        }
    }

    /** Registers the events if someone else has started Flight Recorder. Returns true if they can be committed. */
    private boolean isReady() {
        if (!registered && isRunning() && FlightRecorder.isInitialized()) {
            register();
        }
        return registered && isRunning();
    }

    private void register() {
        GpuEvent.TYPES.forEach(FlightRecorder::register);
        FlightRecorder.addPeriodicEvent(DeviceEvents.DeviceEvent.class, this::chunkBoundary);
        registered = true;
    }

    /** Devices are numbered from 1 in order of creation, and no number is used twice. */
    int nextDeviceNumber() {
        return ++devicesSeen;
    }

    /** Call this several times a second, also without a device. */
    public void tick() {
        if (hasRoom() && memory != null) {
            memory.addTo(this, false);
        }
    }

    /**
     * Returns true if events are wanted and the queue is not full. Ask this before adding any, except the last of a
     * device or of the run. Only the timing thread adds, so the answer holds.
     */
    boolean hasRoom() {
        return isOn() && worker.weight() < MAX_QUEUED_PASSES;
    }

    /** Queues some events, if any are wanted. {@code weight} is the memory that they hold, in passes. */
    void add(int weight, Runnable events) {
        Runnable task = () -> {
            if (isReady()) {
                events.run();
            }
        };
        if (isOn()) {
            worker.offer(task, weight, Long.MAX_VALUE);
        }
    }

    /** Does the same for events of a device, which hold this many frames. */
    void add(DeviceEvents device, int weight, int frames, Consumer<EventClock> events) {
        AtomicBoolean begun = new AtomicBoolean();
        add(weight, () -> {
            if (begun.get()) {
                // The worker tries again after a full heap, but no event may be written twice.
                device.overflowed.addAndGet(frames);
                return;
            }
            if (devices.add(device)) {
                device.commitAll();
            }
            device.commitChanges();
            if (new FrameEvents.FrameEvent().isEnabled()) {
                clock = clock != null && clock.isSet() ? clock : new EventClock();
                clock.adjust();
                begun.set(true);
                events.accept(clock);
                if (frames > 0 && file != null) {
                    file.hasFrames = true;
                }
            }
        });
    }

    /** Counts a frame for which there is no room. */
    void leaveOutFrame(DeviceEvents device) {
        device.overflowed.incrementAndGet();
        if (!saidOverflow && isRunning()) {
            saidOverflow = true;
            notices.warn("Flight Recorder is " + MAX_QUEUED_PASSES + " passes behind, so frames are left out of the"
                    + " recording and counted there as dropped. The log and JMX still have them.");
        }
    }

    void end(DeviceEvents device) {
        add(0, () -> {
            device.commitAll();
            devices.remove(device);
        });
    }

    /**
     * Flight Recorder calls this as each chunk begins and ends. Its shutdown hook runs beside ours, and this is where
     * it can be held until the last frames are in.
     */
    private void chunkBoundary() {
        if (!Thread.currentThread().equals(workerThread) && jvmIsExiting() && !await(drained)) {
            drained.countDown();
        }
        devices.forEach(DeviceEvents::commitAll);
        if (memory != null && isRunning()) {
            memory.repeat();
        }
    }

    private static boolean jvmIsExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException exiting) {
            return true;
        }
    }

    private void fail(Throwable failure) {
        String cause = jvmIsExiting() ? "the program exited before Flight Recorder had started" : failure.toString();
        if (file == null || !file.abandon(cause)) {
            notices.warn("No more Flight Recorder events are written, and timing goes on: " + cause);
        }
        drained.countDown();
    }

    /** Writes what is queued, and waits until the user has been told what became of the file. */
    public void close() {
        if (isOn()) {
            if (memory != null) {
                memory.addTo(this, true);
            }
            worker.add(drained::countDown);
        } else {
            drained.countDown();
        }
        if (await(drained) && file != null) {
            await(file.settled);
        }
    }

    private static boolean await(CountDownLatch latch) {
        return Threads.await(latch, EXIT_WAIT_MS);
    }
}
