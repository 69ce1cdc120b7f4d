package io.gpupass.frames;

import io.gpupass.model.Notices;
import io.gpupass.support.SafeText;
import org.jspecify.annotations.Nullable;

/**
 * Whether timing has stopped for good, and why. The JVM has one, which a fault anywhere in the agent stops. Each device
 * has a child of it, so that a lost device stops alone. Once stopped, nothing more is added to the host's work.
 */
public final class StopState {
    private final Notices notices;
    private final @Nullable StopState parent;
    private volatile @Nullable String reason;

    public StopState(Notices notices) {
        this(notices, null);
    }

    private StopState(Notices notices, @Nullable StopState parent) {
        this.notices = notices;
        this.parent = parent;
    }

    /** Returns a state that can be stopped by itself, and that is also stopped whenever this one is. */
    public StopState forDevice() {
        return new StopState(notices, this);
    }

    public boolean isStopped() {
        return reason() != null;
    }

    /** The sentence that was logged, or null while timing goes on. */
    public @Nullable String reason() {
        String own = reason;
        return own != null || parent == null ? own : parent.reason();
    }

    /** Stops timing and logs why. Only the first reason is kept. */
    public synchronized void stop(String why) {
        if (!isStopped()) {
            reason = why;
            notices.warn(why);
        }
    }

    /** Stops timing because the agent's own code has thrown. */
    public synchronized void fail(Throwable fault) {
        if (!isStopped()) {
            // Set first, in case there is no memory left to describe the fault.
            reason = "Timing has stopped after a fault in the agent.";
            String described = SafeText.fault(fault);
            reason = described;
            notices.warn(described);
        }
    }
}
