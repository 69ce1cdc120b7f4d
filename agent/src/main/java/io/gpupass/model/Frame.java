package io.gpupass.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * A frame that was read back, with its bad ticks left out.
 *
 * @param spanNs from the first begin to the last end; if the queues' clocks cannot be compared, that of the longest
 *     queue
 * @param idleNs the part of the span outside every pass; if the clocks cannot be compared, the span less the busiest
 *     queue's time
 * @param passes in GPU order, never empty
 * @param origins for each queue with a pass, the tick from which its passes' {@code startNs} count
 */
public record Frame(
        long number,
        long spanNs,
        long idleNs,
        int droppedPasses,
        List<Pass> passes,
        List<Origin> origins,
        HostTimes host,
        Calls calls) {
    /** A tick masked to its queue's valid bits. On a calibrated device all origins of a frame are one instant. */
    public record Origin(int queue, long tick, int validBits) {}

    /**
     * Returns the number of the stretch of 30 frames that holds this frame, from zero. A recording keeps the render
     * thread's samples of each stretch apart, so that the slow stretches can be examined alone.
     */
    public static long stretchOf(long frame) {
        return Math.max(0, frame - 1) / 30;
    }

    /** Returns the index in {@link #origins} of a queue that ran one of the passes. */
    public int originIndex(int queue) {
        int at = 0;
        while (origins.get(at).queue() != queue) {
            at++;
        }
        return at;
    }

    /** The sum of the exclusive times. With one queue it is the span less the idle time. */
    public long busyNs() {
        return passes.stream().mapToLong(Pass::exclusiveNs).sum();
    }

    /** Returns the passes that run shaders. Transfers come and go, so they say nothing about what kind of frame it is. */
    public Stream<Pass> work() {
        return passes.stream().filter(pass -> pass.kind().runsShaders());
    }

    public EndedBy endedBy() {
        return host.endedBy();
    }

    /** How long at least one pass was running. */
    public long activeNs() {
        return spanNs - idleNs;
    }
}
