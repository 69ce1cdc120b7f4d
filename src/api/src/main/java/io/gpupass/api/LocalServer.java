package io.gpupass.api;

import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.management.MBeanServer;

/** This JVM's platform server. Creating it is slow and starts {@code java.util.logging}, so that waits for an agent. */
final class LocalServer implements Server {
    /** The agent defines this class when it starts. */
    private static final String AGENT_CLASS = "java.lang.GpuPassHook";

    private static final long REGISTRATION_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);
    private static final long POLL_NS = 1_000_000;

    private volatile boolean agentSeen;

    @Override
    public MBeanServer connection() {
        return ManagementFactory.getPlatformMBeanServer();
    }

    @Override
    public boolean mayHaveAgent() {
        if (!agentSeen && Class.forName(Object.class.getModule(), AGENT_CLASS) != null) {
            awaitBean();
            agentSeen = true;
        }
        return agentSeen;
    }

    /** The agent registers its bean on a thread of its own, moments after the server appears. No call may miss it. */
    private void awaitBean() {
        MBeanServer server = connection();
        long startNanos = System.nanoTime();
        boolean interrupted = false;
        while (!server.isRegistered(Beans.MAIN) && System.nanoTime() - startNanos < REGISTRATION_TIMEOUT_NS) {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(POLL_NS);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
