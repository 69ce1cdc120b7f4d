package io.gpupass.publish;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.options.Options;
import io.gpupass.stream.SubmitResult;
import java.util.List;

/** Says that a frame had too many passes, and which value of {@code queries=} would do for it. */
record FullFrame(long queries) implements Cause {
    /** The value is rounded up to a power of two, which leaves room for a frame that has a few more. */
    static FullFrame of(List<SubmitResult> submits) {
        long passesAndParts = 0;
        for (SubmitResult submit : submits) {
            passesAndParts += submit.raw.droppedPasses;
            for (int entry = 0; entry < submit.raw.size(); entry++) {
                passesAndParts += submit.raw.isDraw(entry) ? 0 : 1;
            }
        }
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
