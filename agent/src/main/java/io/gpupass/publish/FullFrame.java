package io.gpupass.publish;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.options.Options;

/** Says that a frame had too many passes, and which value of {@code queries=} would do for it. */
record FullFrame(long queries) implements Cause {
    /** The value is rounded up to a power of two, which leaves room for a frame that has a few more. */
    static FullFrame of(long passesAndParts) {
        return new FullFrame(Long.highestOneBit(Math.max(1, 4 * passesAndParts - 1)));
    }

    @Override
    public String template() {
        return FrameCause.FRAME_FULL.template()
                + (queries <= Options.MAX_QUERIES
                        ? " For this frame, queries=" + queries + " would do."
                        : " This frame has more than the largest value allows.");
    }
}
