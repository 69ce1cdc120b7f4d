package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.memory.LiveObjects;
import io.gpupass.model.Advisor;
import io.gpupass.options.Options;
import io.gpupass.publish.jfr.JfrSink;
import io.gpupass.publish.jmx.Management;
import io.gpupass.publish.log.Log;
import io.gpupass.publish.log.LogListener;
import io.gpupass.publish.log.MemoryLines;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.publish.state.TimingListener;
import io.gpupass.support.FullHeap;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** The timing thread. It outlasts our shutdown hook, because the host's own hooks may still use the GPU. */
final class TimingLoop implements Runnable {
    private static final long POLL_NS = 10_000_000;
    private static final long POLL_WITHOUT_DEVICE_NS = 200_000_000;
    private static final long NO_DEVICE_PATIENCE_NS = 10_000_000_000L;
    private static final int MAX_TRIES_AT_EXIT = 3;
    private static final String HEAP_WAS_FULL =
            "The Java heap was full for a while. Timing goes on, and frames that were"
                    + " lost meanwhile count as dropped.";

    private static final String NO_SAMPLER =
            "The render thread is not sampled, because no thread could be started for that. Timing goes on.";

    /** Counted down once the devices that were live at exit have ended and the listeners have been told. */
    final CountDownLatch exited = new CountDownLatch(1);

    private final Options options;
    private final State state;
    private final Log log;
    private final Management management;
    private final Map<PublishedDevice, Feed> feeds = new HashMap<>();
    private final FullHeap fullHeap = new FullHeap();
    private final long startNanos = System.nanoTime();
    private final long startMillis = System.currentTimeMillis();
    private List<TimingListener> listeners;
    private boolean hasAllListeners;
    private boolean saidHeapFull;
    private boolean saidNoDevice;

    TimingLoop(Options options, State state, Log log, Management management) {
        this.options = options;
        this.state = state;
        this.log = log;
        this.management = management;
        listeners = List.of(management);
    }

    /**
     * Every output is listed here. They are made on the timing thread, so that the host's start does not pay for it,
     * and only once it has LWJGL: Flight Recorder alone would add seconds to a build tool that inherits the agent.
     */
    private void createListeners() {
        if (!hasAllListeners) {
            log.noteLwjgl();
            JfrSink recorder = new JfrSink(log);
            Path file = options.record();
            if (file != null) {
                recorder.recordTo(file, Instant.ofEpochMilli(startMillis));
            }
            List<TimingListener> all =
                    new ArrayList<>(List.of(new LogListener(log, options.detail()), management, recorder));
            LiveObjects objects = state.liveObjects();
            if (objects != null) {
                recorder.include(objects);
                all.add(1, new MemoryLines(log, objects, state.devices()));
            }
            listeners = all;
            hasAllListeners = true;
        }
    }

    @Override
    public void run() {
        while (true) {
            boolean exitNow = state.exiting() && exited.getCount() > 0;
            try {
                step(exitNow);
            } catch (Throwable fault) {
                recover(fault, exitNow);
            }
        }
    }

    private void step(boolean exitNow) {
        Thread.interrupted();

        boolean idle = state.stop().isStopped() ? abandonDevices() : poll(exitNow);
        if (fullHeap.failures() > 0) {
            if (!saidHeapFull && !state.stop().isStopped()) {
                log.warn(HEAP_WAS_FULL);
                saidHeapFull = true;
            }
            fullHeap.succeeded();
            state.setHeapFull(false);
        }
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
                exited.countDown();
            }
        } else if (!state.stop().isStopped()) {
            state.stop().fail(fault);
        } else {
            // Even the tidying up after a fault has failed, and may fail every time.
            if (exitNow) {
                exit();
            }
            LockSupport.parkNanos(this, POLL_WITHOUT_DEVICE_NS);
        }
    }

    private boolean poll(boolean exitNow) {
        boolean idle = true;
        if (state.hasLwjgl()) {
            createListeners();
        }
        for (PublishedDevice device : state.devices().live()) {
            FrameSource source = device.source();
            if (source != null) {
                idle &= poll(device, source, exitNow);
            }
        }
        tick();
        for (Advisor advisor : state.advisors()) {
            advisor.review(state.devices().everHadOne(), exitNow);
        }
        boolean waitedLong = exitNow || System.nanoTime() - startNanos > NO_DEVICE_PATIENCE_NS;
        if (waitedLong && !saidNoDevice && !state.devices().everHadOne() && !state.hasDeclined()) {
            saidNoDevice = true;
            log.info(State.NO_DEVICE);
        }
        if (exitNow && options.record() != null && !hasAllListeners) {
            log.info("Nothing was written to " + options.record() + ", because this JVM never loaded LWJGL.");
        }
        return idle;
    }

    private boolean poll(PublishedDevice device, FrameSource source, boolean exitNow) {
        Feed feed = feeds.get(device);
        if (feed == null) {
            createListeners();
            feed = new Feed(device, source, options, management, listeners);
            feeds.put(device, feed);
            if (!feed.sampler.start(state::enabled)) {
                log.warn(NO_SAMPLER);
            }
        }
        if (exitNow && !source.closed()) {
            source.finish();
        } else if (!source.closed()) {
            source.tick();
        }
        if (!source.closed() && !exitNow) {
            return feed.poll();
        }
        feed.finish();
        state.devices().end(device, "No device is live. Of the last one: ".concat(source.status()));
        feeds.remove(device);
        return true;
    }

    /** After a fault the frames that were complete still count. All else that belongs to the devices is let go. */
    private boolean abandonDevices() {
        state.stop().logFault();
        for (PublishedDevice device : state.devices().live()) {
            Feed feed = feeds.remove(device);
            try {
                if (feed != null) {
                    feed.abandon();
                }
            } finally {
                state.devices().end(device, state.status(null));
            }
        }
        tick();
        return true;
    }

    private void tick() {
        for (TimingListener listener : listeners) {
            listener.tick();
        }
    }

    private void exit() {
        for (TimingListener listener : listeners) {
            try {
                listener.exiting();
            } catch (Throwable fault) {
                state.stop().fail(fault);
            }
        }
        exited.countDown();
    }
}
