package io.gpupass.analysis.read;

/**
 * A frame that the agent reported as a hitch.
 *
 * @param labelId the pass that caused it, or a negative number if the cause is not a pass
 */
public record RecordedHitch(long frameNs, long usualNs, String cause, String label, int labelId, long causeNs) {}
