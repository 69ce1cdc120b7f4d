package io.gpupass.analysis.read;

import java.util.List;

/**
 * A frame that the agent reported as a hitch.
 *
 * @param labelId the pass that caused it, or a negative number if the cause is not a pass
 * @param stack where the render thread was, innermost frame first; empty if it is not known
 */
public record RecordedHitch(
        long frame,
        double frameMs,
        double usualMs,
        String cause,
        String label,
        int labelId,
        double causeMs,
        List<String> stack) {}
