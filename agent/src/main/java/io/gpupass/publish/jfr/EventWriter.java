package io.gpupass.publish.jfr;

import io.gpupass.model.Notices;
import io.gpupass.support.FullHeap;
import io.gpupass.support.Threads;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** The threads that start Flight Recorder and commit the backlog, either of which may take long or block. */
final class EventWriter {
    private static final long BATCH_MS = 10;
    private static final long EXIT_WAIT_MS = 5_000;

    private final Backlog backlog;
    private final Notices notices;
    private final @Nullable RecordingFile file;
    private final Set<DeviceEvents> devices = ConcurrentHashMap.newKeySet();
    private final CountDownLatch prepared = new CountDownLatch(1);
    private final CountDownLatch drained = new CountDownLatch(1);
    private final Thread starter = Threads.daemon("gpupass-record-start", this::prepare);
    private final FullHeap fullHeap = new FullHeap();
    private @Nullable EventClock clock;
    private boolean registered;

    /** How many items of the current batch have been begun. */
    private int begun;

    private EventWriter(Backlog backlog, @Nullable RecordingFile file, Notices notices) {
        this.backlog = backlog;
        this.notices = notices;
        this.file = file;
    }

    static EventWriter start(Backlog backlog, @Nullable RecordingFile file, Notices notices) {
        EventWriter writer = new EventWriter(backlog, file, notices);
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
            Threads.daemon("gpupass-record", this::write).start();
        } catch (RuntimeException | Error failure) {
            fail(failure);
        } finally {
            prepared.countDown();
        }
    }

    private void register() {
        GpuEvent.TYPES.forEach(FlightRecorder::register);
        FlightRecorder.addPeriodicEvent(DeviceEvent.class, this::chunkBoundary);
        registered = true;
    }

    private void write() {
        List<Backlog.Item> batch = null;
        while (true) {
            try {
                if (batch == null) {
                    batch = backlog.take();
                    begun = 0;
                }
                if (batch.isEmpty()) {
                    drained.countDown();
                    return;
                }
                if (!registered && FlightRecorder.isInitialized()) {
                    register();
                }
                if (registered) {
                    commit(batch);
                }
                batch = null;
                fullHeap.succeeded();
                Thread.sleep(BATCH_MS);
            } catch (ReflectiveOperationException | InterruptedException | RuntimeException | Error failure) {
                if (!fullHeap.waitedOut(failure)) {
                    fail(failure);
                    return;
                }
            }
        }
    }

    /** If a full heap cuts this short, the next call resumes after the item that failed, so none is written twice. */
    private void commit(List<Backlog.Item> batch) throws ReflectiveOperationException, InterruptedException {
        FrameEvents events = new FrameEvent().isEnabled() ? new FrameEvents(adjustedClock()) : null;
        devices.forEach(DeviceEvents::commitChanges);
        while (begun < batch.size()) {
            Backlog.Item item = batch.get(begun++);
            try {
                commit(item, events);
            } catch (OutOfMemoryError heapIsFull) {
                item.device().overflowed.addAndGet(item instanceof Backlog.Timed ? 1 : 0);
                throw heapIsFull;
            }
        }
    }

    private void commit(Backlog.Item item, @Nullable FrameEvents events) throws IllegalAccessException {
        DeviceEvents device = item.device();
        if (item instanceof Backlog.Ended) {
            device.commitAll();
            devices.remove(device);
        } else if (devices.add(device)) {
            device.commitAll();
        }
        if (events != null && item instanceof Backlog.Timed timed) {
            events.commit(device, timed.frame(), timed.placement());
            if (file != null) {
                file.hasFrames();
            }
        } else if (events != null && item instanceof Backlog.Hitched hitched) {
            events.commit(device, hitched.hitch());
        } else if (events != null && item instanceof Backlog.Sampled sampled) {
            device.commitDraws(sampled.shares());
        } else if (events != null && item instanceof Backlog.SetAside aside) {
            aside.shares().forEach(device::commitAside);
        }
    }

    private EventClock adjustedClock() throws ReflectiveOperationException, InterruptedException {
        if (clock == null || !clock.isSet()) {
            clock = new EventClock();
        }
        clock.adjust();
        return clock;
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
    }

    static boolean jvmIsExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException exiting) {
            return true;
        }
    }

    private void fail(Throwable failure) {
        backlog.close();
        String cause = jvmIsExiting() ? "the program exited before Flight Recorder had started" : failure.toString();
        if (file == null || !file.abandon(cause)) {
            notices.warn("No more Flight Recorder events are written, and timing goes on: " + cause);
        }
        drained.countDown();
    }

    boolean isRunning() {
        return drained.getCount() > 0;
    }

    /** The JVM is exiting and the backlog is closed: waits until the outcome has been said. */
    void awaitEnd() {
        if (await(drained) && file != null) {
            await(file.settled);
        }
    }

    private static boolean await(CountDownLatch latch) {
        return Threads.await(latch, EXIT_WAIT_MS);
    }
}
