package io.gpupass.publish.jfr;

import io.gpupass.model.Frame;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Notices;
import io.gpupass.support.Threads;
import io.gpupass.support.Worker;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** The threads that start Flight Recorder and commit the events, either of which may take long or block. */
final class EventWriter {
    /**
     * The queue takes about 16 MB when it holds this many passes. That is two seconds of 30 passes at 4,000 frames a
     * second, which outlasts Flight Recorder's start.
     */
    static final int MAX_QUEUED_PASSES = HeapBudget.fit(1 << 18);

    /** A frame's own objects are about as large as this many passes. */
    private static final int FRAME_WEIGHT = 3;

    private static final long EXIT_WAIT_MS = 5_000;

    private final Notices notices;
    private final @Nullable RecordingFile file;
    private final Set<DeviceEvents> devices = ConcurrentHashMap.newKeySet();
    private final CountDownLatch prepared = new CountDownLatch(1);
    private final CountDownLatch drained = new CountDownLatch(1);
    private final Thread starter = Threads.daemon("gpupass-record-start", this::prepare);
    private final Worker worker = new Worker("gpupass-record", this::fail);
    private volatile @Nullable MemoryEvents memory;
    private @Nullable EventClock clock;
    private boolean registered;

    private EventWriter(@Nullable RecordingFile file, Notices notices) {
        this.notices = notices;
        this.file = file;
    }

    static EventWriter start(@Nullable RecordingFile file, Notices notices) {
        EventWriter writer = new EventWriter(file, notices);
        writer.starter.start();
        if (file != null) {
            // A JVM that has begun to exit refuses to start a recording. The starter itself may hang on a dead mount.
            Thread hold = Threads.daemon("gpupass-record-hold", () -> await(writer.prepared));
            hold.setDaemon(false);
            hold.start();
        }
        return writer;
    }

    private void prepare() {
        try {
            boolean wanted = file == null || file.check();
            if (wanted) {
                register();
            }
            if (wanted && file != null) {
                file.start();
            }
            worker.start();
        } catch (RuntimeException | Error failure) {
            fail(failure);
        } finally {
            prepared.countDown();
        }
    }

    private void register() {
        GpuEvent.TYPES.forEach(FlightRecorder::register);
        FlightRecorder.addPeriodicEvent(DeviceEvents.DeviceEvent.class, this::chunkBoundary);
        registered = true;
    }

    /**
     * Queues some events of a device. Returns false if there is no room; it never waits.
     *
     * @param weight the memory that {@code events} holds, in passes
     */
    boolean offer(DeviceEvents device, int weight, Consumer<EventClock> events) {
        return isRunning() && worker.offer(new QueuedEvents(device, 0, events), weight, MAX_QUEUED_PASSES);
    }

    boolean offerFrame(DeviceEvents device, Frame frame, GpuClock.Placement placement) {
        QueuedEvents queued = new QueuedEvents(device, 1, clock -> FrameEvents.commit(clock, device, frame, placement));
        return isRunning() && worker.offer(queued, FRAME_WEIGHT + frame.passes().size(), MAX_QUEUED_PASSES);
    }

    /** Queues events of memory, which belongs to no one device. */
    boolean offer(MemoryEvents source, int weight, Runnable events) {
        Runnable task = () -> {
            if (isReady()) {
                memory = source;
                events.run();
            }
        };
        return isRunning() && worker.offer(task, weight, MAX_QUEUED_PASSES);
    }

    /** Queues the end of a device, for which there is always room. */
    void end(DeviceEvents device) {
        worker.add(() -> {
            if (isReady()) {
                device.commitAll();
                devices.remove(device);
            }
        });
    }

    private boolean isReady() {
        if (!registered && isRunning() && FlightRecorder.isInitialized()) {
            register();
        }
        return registered && isRunning();
    }

    private final class QueuedEvents implements Runnable {
        private final DeviceEvents device;
        private final int frames;
        private final Consumer<EventClock> events;
        private boolean begun;

        QueuedEvents(DeviceEvents device, int frames, Consumer<EventClock> events) {
            this.device = device;
            this.frames = frames;
            this.events = events;
        }

        @Override
        public void run() {
            if (begun) {
                // The worker tries again after a full heap, but no event may be written twice.
                device.overflowed.addAndGet(frames);
            } else if (isReady()) {
                if (devices.add(device)) {
                    device.commitAll();
                }
                device.commitChanges();
                if (new FrameEvents.FrameEvent().isEnabled()) {
                    clock = clock != null && clock.isSet() ? clock : new EventClock();
                    clock.adjust();
                    begun = true;
                    events.accept(clock);
                    if (frames > 0 && file != null) {
                        file.noteFrame();
                    }
                }
            }
        }
    }

    /**
     * Flight Recorder calls this as each chunk begins and ends. Its shutdown hook runs beside ours, and this is where
     * it can be held until the last frames are in.
     */
    @SuppressWarnings("ReferenceEquality")
    private void chunkBoundary() {
        if (Thread.currentThread() != starter && jvmIsExiting() && !await(drained)) {
            drained.countDown();
        }
        devices.forEach(DeviceEvents::commitAll);
        MemoryEvents repeated = memory;
        if (repeated != null) {
            repeated.commitState(true);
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

    boolean isRunning() {
        return drained.getCount() > 0;
    }

    /** Writes what is queued, and waits until the user has been told what became of the file. */
    void close() {
        worker.add(drained::countDown);
        if (await(drained) && file != null) {
            await(file.settled);
        }
    }

    private static boolean await(CountDownLatch latch) {
        return Threads.await(latch, EXIT_WAIT_MS);
    }
}
