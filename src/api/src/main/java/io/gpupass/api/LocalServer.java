package io.gpupass.api;

import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;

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
        if (!agentSeen && hasAgentClass()) {
            awaitBean();
            agentSeen = true;
        }
        return agentSeen;
    }

    /** The agent creates the server by itself when the program first uses the GPU. Until then there are no results. */
    @Override
    public boolean mayHaveResults() {
        return agentSeen
                || (hasAgentClass()
                        && MBeanServerFactory.findMBeanServer(null).stream()
                                .anyMatch(server -> server.isRegistered(Beans.MAIN))
                        && mayHaveAgent());
    }

    private static boolean hasAgentClass() {
        return Class.forName(Object.class.getModule(), AGENT_CLASS) != null;
    }

    /**
     * The agent registers its bean on a thread of its own, moments after the server appears. No command may miss it.
     */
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
