package io.gpupass.support;

import java.util.concurrent.locks.LockSupport;

/**
 * Lets one of the agent's threads wait while the heap is full. Make it early, because loading a class needs
 * memory too. After that it allocates nothing.
 */
public final class FullHeap {
    private static final long FIRST_PAUSE_NS = 25_000_000;

    /** Each failed allocation costs the host a full collection, so the pause doubles this often, to 0.8 s. */
    private static final int MAX_DOUBLINGS = 5;

    private static final int MAX_CAUSES = 4;

    private final Class<OutOfMemoryError> error = OutOfMemoryError.class;
    private int failures;

    public FullHeap() {
        // This resolves the class now, which the JVM would otherwise ask our class loader for when no memory is left.
        LockSupport.parkNanos(0);
    }

    /** Pauses and returns true if the fault comes from a lack of memory, in which case the work may be tried again. */
    public boolean waitedOut(Throwable fault) {
        Throwable cause = fault;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (error.isInstance(cause)) {
                LockSupport.parkNanos(FIRST_PAUSE_NS << (failures < MAX_DOUBLINGS ? failures : MAX_DOUBLINGS));
                failures++;
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }

    /** How often in a row memory has been lacking. */
    public int failures() {
        return failures;
    }

    public void succeeded() {
        failures = 0;
    }
}
