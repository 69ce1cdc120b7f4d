package io.gpupass.publish;

import io.gpupass.memory.LiveObjects;
import io.gpupass.model.Advisor;
import io.gpupass.options.Options;
import io.gpupass.publish.jfr.JfrSink;
import io.gpupass.publish.jmx.Management;
import io.gpupass.publish.log.MemoryLines;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.recording.RunMember;
import io.gpupass.support.FullHeap;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The timing thread. It outlasts our shutdown hook, because the host's own hooks may still use the GPU. */
public final class Publisher implements Runnable {
    private static final long POLL_NS = 10_000_000;
    private static final long POLL_WITHOUT_DEVICE_NS = 200_000_000;
    private static final long NO_DEVICE_PATIENCE_NS = 10_000_000_000L;
    private static final int MAX_TRIES_AT_EXIT = 3;

    private final Options options;
    private final @Nullable RunMember run;
    private final State state;
    private final Management management;
    private final Map<PublishedDevice, Feed> feeds = new HashMap<>();
    private final FullHeap fullHeap = new FullHeap();
    private final long startNanos = System.nanoTime();
    private final long startMillis = System.currentTimeMillis();
    private @Nullable JfrSink recorder;
    private @Nullable MemoryLines memoryLines;
    private boolean saidNoDevice;

    private Publisher(Options options, @Nullable RunMember run, State state) {
        this.options = options;
        this.run = run;
        this.state = state;
        management = new Management(state);
    }

    /** Runs before the host's main method, so it loads no library and uses no lambda. Our threads do that later. */
    public static State start(Options options, @Nullable RunMember run) {
        State state = new State(options, run);
        for (String warning : options.warnings()) {
            state.warn(warning);
        }
        state.start(new Publisher(options, run, state));
        return state;
    }

    @Override
    public void run() {
        while (true) {
            boolean exitNow = state.isExiting() && state.exited.getCount() > 0;
            try {
                step(exitNow);
            } catch (Throwable fault) {
                recover(fault, exitNow);
            }
        }
    }

    private void step(boolean exitNow) {
        Thread.interrupted();
        boolean stopped = state.stopState().isStopped();
        boolean idle = stopped ? abandonDevices() : pollDevices(exitNow);
        management.tick();
        if (recorder != null) {
            recorder.tick();
        }
        if (!stopped) {
            advise(exitNow);
        }
        fullHeap.succeeded();
        state.setHeapFull(false);
        if (exitNow) {
            exit();
        }
        if (idle) {
            LockSupport.parkNanos(this, feeds.isEmpty() ? POLL_WITHOUT_DEVICE_NS : POLL_NS);
        }
    }

    /** A full heap only delays the work. Anything else stops timing. Nothing here may need memory. */
    private void recover(Throwable fault, boolean exitNow) {
        if (fullHeap.waitedOut(fault)) {
            state.setHeapFull(true);
            if (exitNow && fullHeap.failures() >= MAX_TRIES_AT_EXIT) {
                state.exited.countDown();
            }
        } else if (!state.stopState().isStopped()) {
            state.fail(fault);
        } else {
            // Even the tidying up after a fault has failed, and may fail every time.
            if (exitNow) {
                exit();
            }
            LockSupport.parkNanos(this, POLL_WITHOUT_DEVICE_NS);
        }
    }

    /** Returns true if every stream has run empty. */
    private boolean pollDevices(boolean exitNow) {
        if (!state.hasLwjgl()) {
            return true;
        }
        JfrSink started = recorder != null ? recorder : startOutputs();
        boolean idle = true;
        for (PublishedDevice device : state.devices.live()) {
            Feed feed = feeds.get(device);
            if (feed == null) {
                feed = new Feed(state, device, options, management, started, memoryLines);
                feeds.put(device, feed);
                feed.sampler.start(state);
            }
            idle &= feed.step(exitNow);
            if (device.source() == null) {
                feeds.remove(device);
            }
        }
        return idle;
    }

    /** This waits for LWJGL: Flight Recorder alone would add seconds to a build tool that inherits the agent. */
    private JfrSink startOutputs() {
        state.log.noteLwjgl();
        LiveObjects objects = state.liveObjects();
        memoryLines = objects == null ? null : new MemoryLines(state.log, objects);
        JfrSink sink = new JfrSink(state, objects);
        if (options.record() != null) {
            sink.recordTo(options.record(), Instant.ofEpochMilli(startMillis), run);
        }
        recorder = sink;
        return sink;
    }

    /** After a fault the frames that were complete still count. All else that belongs to the devices is let go. */
    private boolean abandonDevices() {
        state.stopState().logFault();
        for (PublishedDevice device : state.devices.live()) {
            Feed feed = feeds.remove(device);
            try {
                if (feed != null) {
                    feed.abandon();
                }
            } finally {
                state.end(device, state.status(null));
            }
        }
        return true;
    }

    /** None of this is said after a fault. Memory, for one, would seem to leak, since its release is no longer seen. */
    private void advise(boolean exitNow) {
        boolean hadDevice = state.devices.everHadOne();
        for (Advisor advisor : state.advisors) {
            advisor.review(hadDevice, exitNow);
        }
        boolean waitedLong = exitNow || System.nanoTime() - startNanos > NO_DEVICE_PATIENCE_NS;
        if (waitedLong && !saidNoDevice && !hadDevice && !state.hasDeclined()) {
            saidNoDevice = true;
            state.info(State.NO_DEVICE);
        }
        if (exitNow && options.record() != null && recorder == null) {
            state.info("Nothing was written to " + options.record() + ", because this JVM never loaded LWJGL.");
        }
        if (fullHeap.failures() > 0) {
            state.warnOnce(
                    "heap",
                    "The Java heap was full for a while. Timing goes on, and frames that were lost meanwhile"
                            + " count as dropped.");
        }
        if (memoryLines != null) {
            memoryLines.review(exitNow);
        }
    }

    /** Every device has ended. The recording comes first, since Flight Recorder's own shutdown hook waits for it. */
    private void exit() {
        try {
            if (recorder != null) {
                recorder.close();
            }
            management.flush();
        } catch (Throwable fault) {
            state.fail(fault);
        }
        state.exited.countDown();
    }
}
