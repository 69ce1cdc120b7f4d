package io.gpupass.vulkan.driver;

/**
 * A command buffer of the agent's that copies queries into host-visible words, and then sets an event. On a device
 * without events {@link #isDone} is always false, and only a fence shows that the words can be read.
 */
public interface Readback extends QueryResults {
    long commandBuffer();

    /** Starts a new recording, to which {@link #fetch} adds copies. The last one must not be pending. */
    void begin();

    /** Records the barrier to the host and the event. */
    void end();
}
