package io.gpupass.frames;

import io.gpupass.model.Notices;

/** What capture needs of the publishing side. Host threads call it: only {@link #awaitDrained} may wait. */
public interface Reporter extends Notices {
    /** False while the user has paused timing. */
    boolean enabled();

    /** The host has called Vulkan, so it has set up its own logging and the MBean may be registered. */
    void vulkanReached();

    void deviceCreated(FrameSource source);

    /** Waits, for a second at most, until a closed source's last frames are in the reports. */
    void awaitDrained(FrameSource source);

    /** Nothing will be timed, or no longer: logs the sentence once and shows it in {@code Status}. */
    void stopped(String reason);
}
