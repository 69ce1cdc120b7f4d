package io.gpupass.frames;

import io.gpupass.model.Notices;
import io.gpupass.support.SafeText;
import org.jspecify.annotations.Nullable;

/**
 * Whether all timing in the JVM has stopped for good, and why. A fault anywhere in the agent stops it. Nothing more is
 * then added to the host's work.
 */
public final class StopState {
    private final Notices notices;

    /** A field, so that the class is resolved before memory runs out. */
    private final Class<VirtualMachineError> exhaustion = VirtualMachineError.class;

    private volatile @Nullable String reason;
    private volatile @Nullable Throwable fault;

    public StopState(Notices notices) {
        this.notices = notices;
    }

    public boolean isStopped() {
        return reason != null || fault != null;
    }

    /** The sentence for the log and for {@code Status}, or null while timing goes on. */
    public @Nullable String reason() {
        Throwable thrown = fault;
        return reason != null || thrown == null ? reason : SafeText.fault(thrown);
    }

    /** Stops timing and logs why. Only the first reason is kept. */
    public synchronized void stop(String why) {
        if (!isStopped()) {
            reason = why;
            notices.warn(why);
        }
    }

    /**
     * Stops all timing because the agent's own code has thrown. If the stack or the heap is full, the message is left
     * to a later {@link #logFault}, and this needs no memory.
     */
    public synchronized void fail(Throwable thrown) {
        if (!isStopped()) {
            fault = thrown;
            if (!exhaustion.isInstance(thrown)) {
                logFault();
            }
        }
    }

    /** Logs the fault, if there is one that has not been logged. */
    public synchronized void logFault() {
        Throwable thrown = fault;
        if (thrown != null && reason == null) {
            String described = SafeText.fault(thrown);
            notices.warn(described);
            reason = described;
        }
    }
}
