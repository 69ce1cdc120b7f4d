package io.gpupass.it.hosts;

/** A little of several hosts in one JVM, for checks of the validation layer that are too slow to run on all of them. */
public final class Medley {
    private Medley() {}

    public static void main(String[] args) {
        // Enough frames for the agent to use its command buffers and events a second time.
        Steady.main(new String[] {"30"});
        Recordings.main(new String[] {"once", "implicit", "simultaneous"});
        Queues.main(new String[] {"async"});
    }
}
