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
 * @param isWhole false if some of its submits may be lost
 */
public record RawFrame(Marker end, List<SubmitResult> submits, boolean isWhole) {
    /** What became of a frame. */
    public enum Fate {
        /** Its ticks were read back. */
        READ,
        /** It had passes, and not all of its submits could be read back. */
        DROPPED,
        /** It had no passes, or timing was paused: it takes a number and counts nowhere. */
        SKIPPED
    }

    /** Returns a frame of this submit, or a lost one without any. It has no times on the CPU. */
    public static RawFrame of(long number, SubmitResult... submits) {
        Marker end = new Marker();
        end.number = number;
        return new RawFrame(end, List.of(submits), submits.length > 0);
    }

    public long number() {
        return end.number;
    }

    public Fate fate() {
        if (has(SubmitResult.SKIPPED) || (submits.isEmpty() && isWhole)) {
            return Fate.SKIPPED;
        }
        return isWhole && !has(SubmitResult.DROPPED) && entries() > 0 ? Fate.READ : Fate.DROPPED;
    }

    /** Returns true if one of its submits has the flag. */
    boolean has(int flag) {
        return submits.stream().anyMatch(submit -> submit.is(flag));
    }

    /** Returns how many passes, parts and samples were timed. */
    int entries() {
        return submits.stream().mapToInt(submit -> submit.timed.size()).sum();
    }

    public HostTimes host() {
        long submitNanos = submits.isEmpty() ? end.endNanos : submits.get(0).submitNanos;
        long harvestNanos = submitNanos;
        long lagNs = 0;
        for (SubmitResult submit : submits) {
            lagNs = Math.max(lagNs, submit.driverLagNs);
            submitNanos += Math.min(0, submit.submitNanos - submitNanos);
            harvestNanos += Math.max(0, submit.harvestNanos - harvestNanos);
        }
        // A wait for the driver's own thread is work of the CPU's, and neither for the display nor for the GPU.
        long lagInPresentNs = Math.min(lagNs, end.presentNs);
        return new HostTimes(
                submitNanos,
                end.endNanos,
                harvestNanos,
                end.wallNs,
                Math.max(0, end.waitNs - (lagNs - lagInPresentNs)),
                end.presentNs - lagInPresentNs,
                end.pipelineNs,
                end.otherPipelineNs,
                end.otherBlockedNs,
                end.endedBy);
    }

    /** Returns the frame with only what was submitted at this instant or later. */
    RawFrame since(long nanos) {
        return new RawFrame(
                end,
                submits.stream()
                        .filter(submit -> submit.submitNanos - nanos >= 0)
                        .toList(),
                isWhole);
    }
}
