package io.gpupass.vulkan.driver;

/**
 * A command buffer of the agent's that copies queries into host-visible words, and then sets an event.
 */
public interface Readback {
    long commandBuffer();

    /** Starts a new recording, to which {@link #fetch} adds copies. The last one must not be pending. */
    void begin();

    /** Copies consecutive queries, each of which the submitted work must write, into the words from this index on. */
    void fetch(QueryType type, long pool, int first, int count, int firstWord);

    /** Records the barrier to the host and the event. */
    void end();

    /** Returns true if the event is set. On a device without events, only a fence shows that the words can be read. */
    boolean isDone();

    long word(int index);
}
