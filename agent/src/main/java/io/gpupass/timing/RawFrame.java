package io.gpupass.timing;

import io.gpupass.model.HostTimes;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import java.util.List;

/**
 * A frame whose ticks have not been checked yet.
 *
 * @param end has the frame's number and its times on the CPU
 * @param submits in the order in which they were made
 */
public record RawFrame(Marker end, Fate fate, List<SubmitResult> submits) {
    /** What became of a frame. */
    public enum Fate {
        /** Its ticks were read back. */
        READ,
        /** It had passes, and not all of its submits could be read back. */
        DROPPED,
        /** It had no passes, or timing was paused: it takes a number and counts nowhere. */
        SKIPPED
    }

    /** Returns a frame without times on the CPU. */
    public static RawFrame of(long number, Fate fate, List<SubmitResult> submits) {
        Marker end = new Marker();
        end.number = number;
        return new RawFrame(end, fate, submits);
    }

    /** Returns a submit that belongs to no frame, in the form that {@link FrameReader} reads. */
    public static RawFrame of(SubmitResult submit) {
        return of(0, Fate.READ, List.of(submit));
    }

    public long number() {
        return end.number;
    }

    public HostTimes host() {
        long submitNanos = submits.isEmpty() ? end.endNanos : submits.get(0).submitNanos;
        long harvestNanos = submitNanos;
        for (SubmitResult submit : submits) {
            submitNanos = submit.submitNanos - submitNanos < 0 ? submit.submitNanos : submitNanos;
            harvestNanos = submit.harvestNanos - harvestNanos > 0 ? submit.harvestNanos : harvestNanos;
        }
        return new HostTimes(
                submitNanos,
                end.endNanos,
                harvestNanos,
                end.wallNs,
                end.waitNs,
                end.presentNs,
                end.pipelineNs,
                end.otherPipelineNs,
                end.otherBlockedNs,
                end.endedBy);
    }

    /** Returns the frame with only what was submitted at this instant or later. */
    RawFrame since(long nanos) {
        return new RawFrame(
                end,
                fate,
                submits.stream()
                        .filter(submit -> submit.submitNanos - nanos >= 0)
                        .toList());
    }
}
