package io.gpupass.model;

/**
 * The CPU's side of a frame. Its instants are those of {@link System#nanoTime()}.
 *
 * @param submitNanos just before the first submit with a pass: no tick is earlier
 * @param endNanos when the host ended the frame
 * @param harvestNanos when the last results were seen complete: no tick is later
 * @param wallNs since the end of the frame before; for the first frame, since its first submit
 * @param waitNs spent in fence, semaphore, query and idle waits by the render thread, which submits the frame's work
 * @param presentNs spent in acquire, present and present waits by that thread
 * @param pipelineNs spent creating pipelines by that thread
 * @param otherPipelineNs spent by other threads in pipeline creations that ended during the frame
 * @param otherBlockedNs further time for which the render thread may have stood still: slow calls in which an OpenGL
 *     driver may have waited, other threads' acquires and presents, all their waits in a frame in which one of them
 *     became the render thread, and the timing thread's estimate of its sleeps in Java
 */
public record HostTimes(
        long submitNanos,
        long endNanos,
        long harvestNanos,
        long wallNs,
        long waitNs,
        long presentNs,
        long pipelineNs,
        long otherPipelineNs,
        long otherBlockedNs,
        EndedBy endedBy) {
    public static final HostTimes NONE = new HostTimes(0, 0, 0, 0, 0, 0, 0, 0, 0, EndedBy.UNKNOWN);

    public long startNanos() {
        return endNanos - wallNs;
    }

    public long blockedNs() {
        return Math.min(wallNs, waitNs + presentNs);
    }
}
