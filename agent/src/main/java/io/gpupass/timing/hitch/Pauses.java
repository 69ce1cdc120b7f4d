package io.gpupass.timing.hitch;

/** The garbage collector's recent pauses. */
public interface Pauses {
    /** How long the host's threads were stopped between two readings of {@link System#nanoTime()}. */
    long pausedNs(long fromNanos, long toNanos);
}
