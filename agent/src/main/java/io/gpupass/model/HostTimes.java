package io.gpupass.model;

/** The CPU's side of a frame. {@link RawFrame} defines each item. */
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

    public static HostTimes of(RawFrame raw) {
        return new HostTimes(
                raw.submitNanos,
                raw.endNanos,
                raw.harvestNanos,
                raw.wallNs,
                raw.waitNs,
                raw.presentNs,
                raw.pipelineNs,
                raw.otherPipelineNs,
                raw.otherBlockedNs,
                raw.endedBy);
    }

    public long startNanos() {
        return endNanos - wallNs;
    }

    public long blockedNs() {
        return Math.min(wallNs, waitNs + presentNs);
    }
}
