package io.gpupass.it.probe;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for the agent's threads, which a short host may outrun. This touches neither JMX nor logging. */
public final class AgentThreads {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration POLL = Duration.ofMillis(2);

    private AgentThreads() {}

    /** Waits until the thread has started, such as {@code gpupass-sampler}. */
    public static void await(String name) {
        await(() -> exists(name));
    }

    /** Returns at once without the agent. Gives up quietly, so that the test shows the wrong numbers. */
    static void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (exists("gpupass-.*") && !condition.getAsBoolean() && System.nanoTime() - start < PATIENCE.toNanos()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static boolean exists(String pattern) {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().matches(pattern));
    }
}
