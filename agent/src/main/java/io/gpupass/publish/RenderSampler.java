package io.gpupass.publish;

import io.gpupass.frames.OpenFrame;
import io.gpupass.frames.Reporter;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pause;
import io.gpupass.support.FullHeap;
import io.gpupass.support.Threads;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.hitch.StackSamples;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one sampler of the render thread. It has a thread of its own, since the timing thread stands still for many frames
 * while it loads the classes for its first report. All its gaps are random, so that they cannot fall into step with the frames.
 *
 * <p>Reading the thread's state does not disturb it, and shows how much it sleeps. Taking its stack stops it for a
 * moment. So stacks are taken steadily only with {@code cpu=on} or while the program waits for events. Otherwise they
 * are taken from frames that run late, and now and then to find out whether it waits for events.
 */
final class RenderSampler {
    private record Sample(long frameNanos, long nanos, CpuShare share) {}

    /** The mean gap between stacks. Before Java 21, taking one stops all other threads too. */
    private static final long GAP_NS = Runtime.version().feature() < 21 ? 6_000_000 : 3_000_000;

    /** The gap grows with a long frame, so that a program that has stopped drawing is soon left alone. */
    private static final int GROWTH_DIVISOR = 4;

    private static final int PROFILING_GROWTH_DIVISOR = 100;

    /** The gap stays below this during a wait, whose end must be found. */
    private static final long MAX_WAITING_GAP_NS = 25_000_000;

    /** A frame this long is sampled even if it is not late, because it may hold a pause. */
    private static final long LONG_FRAME_NS = Pause.LONG_NS / 4;

    /** Stacks are taken steadily for this long after one that was in a wait for events. */
    private static final long EVENT_WAIT_MEMORY_NS = 10_000_000_000L;

    private static final long MAX_STATE_GAP_NS = 40_000_000;

    /** The share of sleep is a moving average of about this many states, and one in this many comes with a stack. */
    private static final int STATES = 16;

    /** A single sleep gives a smaller share than this, and is no frame limiter. */
    private static final double MIN_SLEEP_SHARE = 0.1;

    /** Samples that the timing thread has not fetched by then are left out. */
    private static final int MAX_WAITING_SAMPLES = 4_096;

    private final OpenFrame frame;
    private final boolean profiling;
    private final Queue<Sample> taken = new ArrayBlockingQueue<>(MAX_WAITING_SAMPLES);

    /** Only the timing thread touches these. */
    private final StackSamples samples;

    private volatile long lateAfterNs = Long.MAX_VALUE;
    private volatile double sleepShare;
    private volatile boolean ended;

    private @Nullable Activity last;
    private long lastNanos = System.nanoTime();
    private long randomGapNs = GAP_NS;
    private long steadyUntilNanos = lastNanos;

    private long stateDueNanos = lastNanos;
    private long states;

    RenderSampler(OpenFrame frame, StackSamples samples, boolean profiling) {
        this.frame = frame;
        this.samples = samples;
        this.profiling = profiling;
    }

    /** Starts the thread, which samples while timing is enabled. */
    void start(Reporter reporter) {
        FullHeap fullHeap = new FullHeap();
        try {
            Threads.daemon("gpupass-sampler", () -> run(reporter, fullHeap)).start();
        } catch (OutOfMemoryError noThread) {
            reporter.warn(
                    "The render thread is not sampled, because no thread could be started for that. Timing goes on.");
        }
    }

    void end() {
        ended = true;
    }

    /** The timing thread fetches the samples so far, and tells when a frame runs late. */
    void fetch(long newLateAfterNs) {
        lateAfterNs = newLateAfterNs;
        for (Sample sample = taken.poll(); sample != null; sample = taken.poll()) {
            samples.add(sample.frameNanos, sample.nanos, sample.share);
        }
    }

    private void run(Reporter reporter, FullHeap fullHeap) {
        while (!ended) {
            try {
                Thread.interrupted();
                LockSupport.parkNanos(reporter.enabled() ? watch() : MAX_STATE_GAP_NS);
                fullHeap.succeeded();
            } catch (RuntimeException | Error fault) {
                if (!fullHeap.waitedOut(fault)) {
                    throw fault;
                }
            }
        }
    }

    /** Takes the samples that are due, and returns the nanoseconds until the next. */
    private long watch() {
        Thread thread = frame.thread();
        if (thread == null) {
            return MAX_STATE_GAP_NS;
        }
        long startNanos = frame.startNanos();
        long nowNanos = System.nanoTime();
        boolean steady = profiling || nowNanos - steadyUntilNanos < 0;
        boolean probing = nowNanos - stateDueNanos >= 0 && readState(thread, nowNanos) && !steady;
        long untilLateNs = steady ? 0 : Math.min(lateAfterNs, LONG_FRAME_NS) - (nowNanos - startNanos);
        if (probing || (untilLateNs <= 0 && nowNanos - lastNanos >= gapNs(startNanos))) {
            takeStack(thread, startNanos);
        }
        return Math.min(stateDueNanos - nowNanos, Math.max(untilLateNs, lastNanos + gapNs(startNanos) - nowNanos));
    }

    /** Returns true if it is time to look for a wait for events, which only a stack shows. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the sampler's thread writes.
    private boolean readState(Thread thread, long nowNanos) {
        stateDueNanos = nowNanos + ThreadLocalRandom.current().nextLong(MAX_STATE_GAP_NS);
        Thread.State state = thread.getState();
        boolean asleep = state == Thread.State.TIMED_WAITING || (last != null && last.isEventWait());
        sleepShare += ((asleep ? 1 : 0) - sleepShare) / Math.min(++states, STATES);
        return state == Thread.State.RUNNABLE && (states <= STATES || states % STATES == 0);
    }

    private long gapNs(long startNanos) {
        long grownNs = (lastNanos - startNanos) / (profiling ? PROFILING_GROWTH_DIVISOR : GROWTH_DIVISOR);
        boolean waiting = last != null && (last.isJavaWait() || last.isEventWait());
        return Math.max(randomGapNs, waiting ? Math.min(grownNs, MAX_WAITING_GAP_NS) : grownNs);
    }

    private void takeStack(Thread thread, long startNanos) {
        Thread.State before = thread.getState();
        Activity activity = last;
        boolean waits = before == Thread.State.WAITING || before == Thread.State.TIMED_WAITING;
        // A pause may last for hours, and the thread's state is enough to tell that it goes on.
        if (activity == null || !(waits && activity.isJavaWait() && lastNanos - startNanos > 2 * Pause.LONG_NS)) {
            StackTraceElement[] stack = thread.getStackTrace();
            activity = Activity.of(stack, before == Thread.State.BLOCKED && thread.getState() == before);
        }
        // The time is read afterwards, because the thread may have moved on while we waited for it.
        long nowNanos = System.nanoTime();
        // If we were held up, as by the collector, the sample says nothing about what the thread did meanwhile.
        long weightNs = Math.min(nowNanos - lastNanos, gapNs(startNanos) + GAP_NS);
        if (thread.isAlive()) {
            taken.offer(new Sample(frame.startNanos(), nowNanos, new CpuShare(activity, weightNs, 1)));
        }
        last = activity;
        lastNanos = nowNanos;
        randomGapNs = GAP_NS / 2 + ThreadLocalRandom.current().nextLong(GAP_NS);
        steadyUntilNanos = activity.isEventWait() ? nowNanos + EVENT_WAIT_MEMORY_NS : steadyUntilNanos;
    }

    /**
     * Returns how long the thread has probably slept or waited for input in a frame that has just arrived. No hook sees
     * that, so it would pass for work.
     */
    long sleptNs(HostTimes host) {
        fetch(lateAfterNs);
        // If another thread has turned out to submit the frames, as in a job system, the samples show the wrong one.
        samples.forgetUntil(frame.threadSinceNanos());
        long sleptNs = sleepShare < MIN_SLEEP_SHARE ? 0 : Math.round(sleepShare * (double) host.wallNs());
        return Math.max(sleptNs, samples.pausedNs(host));
    }
}
