package io.gpupass.vulkan.driver;

import io.gpupass.frames.FrameMark;
import io.gpupass.frames.Signals;

/** The batches of one {@code vkQueueSubmit} or {@code vkQueueSubmit2}. */
public interface Submission {
    int batches();

    int buffers(int batch);

    long buffer(int batch, int index);

    /** Whether the batch signals a semaphore, by which the host may learn that it is complete. */
    boolean signals(int batch);

    FrameMark mark(int batch);

    /** Names the semaphores that the batch waits for, and then those that it signals. */
    default void traceSemaphores(int batch, Signals signals) {}

    /** False when a chained struct has an array that must match the batch's command buffers. */
    boolean canAppend(int batch);

    /** Makes every batch wait for its semaphores before its first command, in a copy of the host's structs. */
    default void waitAtAllStages() {}

    /** Adds a command buffer to the end of the batch, in a copy of the host's structs. Once a batch at most. */
    void append(int batch, long commandBuffer);
}
