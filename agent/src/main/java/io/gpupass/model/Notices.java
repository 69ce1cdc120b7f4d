package io.gpupass.model;

/** Where {@code [GPU-PASS]} messages go. Any thread may call: a call queues the text, and never waits or throws. */
public interface Notices {
    void info(String message);

    void warn(String message);
}
