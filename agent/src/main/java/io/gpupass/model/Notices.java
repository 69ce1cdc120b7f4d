package io.gpupass.model;

import java.nio.file.Path;

/** Where {@code [GPU-PASS]} messages go. Any thread may call: a call queues the text, and never waits or throws. */
public interface Notices {
    void info(String message);

    void warn(String message);

    /**
     * Says where {@code record=} will write, and in which folder Flight Recorder keeps the data until then. Only the
     * thread that starts the recording calls this, and it may wait.
     */
    default void recordingStarted(Path file, String chunks) {}
}
