package io.gpupass.vulkan.driver;

/** A command buffer of ours, the host-visible words that it copies queries into, and the event that it sets last. */
public interface Readback {
    long commandBuffer();

    /** Starts a new recording. The last one must not be pending. */
    void begin();

    /** Zeroes the words, and records a copy that waits for the queries: each of them must be written before it. */
    void copy(QueryType type, long pool, int first, int count, int firstWord);

    /** Records the barrier to the host and the event. */
    void end();

    /** Whether the event is set. Always false on a device without events. */
    boolean isDone();

    long word(int index);
}
