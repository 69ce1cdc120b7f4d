package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.options.Options;
import io.gpupass.publish.jmx.Management;
import io.gpupass.support.Threads;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The publishing side, as capture sees it. */
public final class Publisher implements Reporter {
    private static final long DRAIN_TIMEOUT_MS = 1_000;

    /** Only our own work, and a recording's last write, stand behind this wait. */
    private static final long EXIT_TIMEOUT_MS = 10_000;

    private final State state;
    private final Management management;
    private final TimingLoop loop;
    private final Thread timing;

    private Publisher(Options options) {
        state = new State(options.logback());
        management = new Management(state);
        loop = new TimingLoop(options, state, management);
        timing = Threads.daemon("gpupass-timing", loop);
    }

    /** Runs before the host's main method, so it loads no library and spins no lambda: our threads do that later. */
    public static Publisher start(Options options) {
        Publisher publisher = new Publisher(options);
        for (String warning : options.warnings()) {
            publisher.warn(warning);
        }
        publisher.state.log.start();
        publisher.timing.start();
        try {
            Runtime.getRuntime().addShutdownHook(Threads.daemon("gpupass-exit", publisher.new Exit()));
        } catch (IllegalStateException alreadyExiting) {
            publisher.warn("The JVM is already exiting, so the last lines may be missing.");
        }
        return publisher;
    }

    @Override
    public void info(String message) {
        state.log.info(message);
    }

    @Override
    public void warn(String message) {
        state.log.warn(message);
    }

    @Override
    public boolean enabled() {
        return state.enabled();
    }

    @Override
    public void apiReached() {
        if (!state.apiReached) {
            state.apiReached = true;
            LockSupport.unpark(timing);
        }
    }

    @Override
    public void deviceCreated(FrameSource source) {
        state.forgetDeclined();
        state.devices.add(source);
        state.apiReached = true;
        LockSupport.unpark(timing);
    }

    @Override
    public void awaitDrained(FrameSource source) {
        long startNanos = System.nanoTime();
        for (PublishedDevice device : state.devices.live()) {
            if (source.equals(device.source())) {
                LockSupport.unpark(timing);
                // A short program may read the MXBean next. One that has not filled a window is not held up for it.
                if (Threads.await(device.ended, DRAIN_TIMEOUT_MS)
                        && device.ledger.report().frames() > 0
                        && !loop.exiting) {
                    management.awaitRegistered(
                            DRAIN_TIMEOUT_MS - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
                }
            }
        }
        if (loop.exited.getCount() == 0) {
            // This is a shutdown hook of the host's, and ours may be over.
            state.log.close();
        }
    }

    @Override
    public void declined(String reason) {
        state.decline(reason);
    }

    @Override
    public StopState stopState() {
        return state.stop;
    }

    /** Ends the live devices and writes everything out, in bounded time. */
    void exit() {
        loop.exiting = true;
        LockSupport.unpark(timing);
        if (timing.isAlive()) {
            Threads.await(loop.exited, EXIT_TIMEOUT_MS);
        }
        management.flush();
        state.log.close();
    }

    State state() {
        return state;
    }

    private final class Exit implements Runnable {
        @Override
        public void run() {
            exit();
        }
    }
}
