package io.gpupass.frames;

import io.gpupass.model.Notices;

/** What an API wing needs of the publishing side. Host threads call it, so only {@link #awaitDrained} may wait. */
public interface Reporter extends Notices {
    /** The stop state of the whole JVM. */
    StopState stopState();

    /** False while the user has paused timing. */
    boolean enabled();

    /** Where the program ends frames, resets and measures. */
    Edges edges();

    /** The method that {@code frame=} names has returned, which ends a frame on every device. */
    void methodReturned();

    /** The host has called a graphics API, so it has set up its own logging and the MBean may be registered. */
    void apiReached();

    void deviceCreated(FrameSource source);

    /** Waits, for a second at most, until a closed source's last frames are in the reports. */
    void awaitDrained(FrameSource source);

    /**
     * Something that the host uses cannot be timed, such as an old copy of LWJGL. The reason is logged once, and stands
     * in {@code Status} until a device that can be timed appears.
     */
    void declined(String reason);
}
