package io.gpupass.publish;

import io.gpupass.frames.Edges;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.memory.LiveObjects;
import io.gpupass.model.Advisor;
import io.gpupass.model.EndedBy;
import io.gpupass.options.Options;
import io.gpupass.publish.jmx.Management;
import io.gpupass.publish.log.Log;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import io.gpupass.recording.RunMember;
import io.gpupass.support.Threads;
import io.gpupass.support.Worker;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Starts the threads that publish results, and is what the code that times a graphics API talks to. */
public final class Publisher implements Reporter {
    private static final long DRAIN_TIMEOUT_MS = 1_000;

    /** At exit we wait only for our own work and for the last write of a recording, never for a user's code. */
    private static final long EXIT_TIMEOUT_MS = 10_000;

    private final Log log;
    private final State state;
    private final Management management;
    private final TimingLoop loop;
    private final Thread timing;

    private Publisher(Options options, @Nullable RunMember run) {
        log = new Log(options.logback(), run, new Stopper());
        state = new State(log);
        state.addAdvisor(log);
        if (options.memory()) {
            state.trackMemory();
        }
        management = new Management(state);
        state.addAdvisor(management);
        loop = new TimingLoop(options, state, log, management);
        timing = Threads.daemon("gpupass-timing", loop);
    }

    /** Runs before the host's main method, so it loads no library and uses no lambda. Our threads do that later. */
    public static Publisher start(Options options, @Nullable RunMember run) {
        Publisher publisher = new Publisher(options, run);
        Threads.onDeath(publisher.new Stopper());
        for (String warning : options.warnings()) {
            publisher.warn(warning);
        }
        publisher.log.start();
        publisher.timing.start();
        try {
            Runtime.getRuntime().addShutdownHook(Threads.daemon("gpupass-exit", publisher.new Exit()));
        } catch (IllegalStateException alreadyExiting) {
            publisher.warn("The JVM is already exiting, so the last lines may be missing.");
        }
        return publisher;
    }

    /** Returns what to run when the host first loads LWJGL. */
    public Runnable onLwjgl() {
        return new Runnable() {
            @Override
            public void run() {
                state.noteLwjgl();
                LockSupport.unpark(timing);
            }
        };
    }

    /** Returns the table of GPU memory, or null with {@code memory=off}. */
    public @Nullable LiveObjects liveObjects() {
        return state.liveObjects();
    }

    /** Has the timing thread ask the advisor for messages, and puts its remark into {@code Status}. */
    public void addAdvisor(Advisor advisor) {
        state.addAdvisor(advisor);
    }

    @Override
    public void info(String message) {
        log.info(message);
    }

    @Override
    public void warn(String message) {
        log.warn(message);
    }

    @Override
    public boolean enabled() {
        return state.enabled();
    }

    @Override
    public Edges edges() {
        return state.devices().edges();
    }

    /** The method that {@code frame=} names has been entered. */
    public void methodEntered() {
        if (edges().programEnds() == EndedBy.METHOD) {
            edges().noteFrameMethod(true);
            state.devices().frameMethodEntered();
        }
    }

    @Override
    public void methodReturned() {
        if (edges().programEnds() == EndedBy.METHOD) {
            edges().noteFrameMethod(false);
            state.devices().endFrame();
        }
    }

    @Override
    public void apiReached() {
        if (!state.apiReached()) {
            state.noteApiReached();
            LockSupport.unpark(timing);
        }
    }

    @Override
    public void deviceCreated(FrameSource source) {
        state.forgetDeclined();
        state.devices().add(source);
        state.noteApiReached();
        LockSupport.unpark(timing);
    }

    @Override
    public void awaitDrained(FrameSource source) {
        long startNanos = System.nanoTime();
        for (PublishedDevice device : state.devices().live()) {
            if (source.equals(device.source())) {
                LockSupport.unpark(timing);
                // A short program may read the MXBean next, so if it has a report we also wait for the bean to exist.
                if (device.awaitEnd(DRAIN_TIMEOUT_MS)
                        && device.ledger().report().frames() > 0
                        && !state.exiting()) {
                    management.awaitRegistered(
                            DRAIN_TIMEOUT_MS - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
                }
            }
        }
        if (loop.exited.getCount() == 0) {
            // The host calls from a shutdown hook of its own. Ours may have ended, and nobody else would flush the log.
            log.close();
        }
    }

    @Override
    public void declined(String reason) {
        state.decline(reason);
    }

    @Override
    public StopState stopState() {
        return state.stop();
    }

    /** Ends the live devices and writes everything out, in bounded time. */
    void exit() {
        state.noteExiting();
        LockSupport.unpark(timing);
        if (timing.isAlive()) {
            Threads.await(loop.exited, EXIT_TIMEOUT_MS);
        }
        state.stop().logFault();
        log.close();
    }

    State state() {
        return state;
    }

    private final class Stopper implements Worker.Faults {
        @Override
        public void fail(Throwable fault) {
            state.stop().fail(fault);
        }
    }

    private final class Exit implements Runnable {
        @Override
        public void run() {
            exit();
        }
    }
}
