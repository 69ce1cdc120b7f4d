package io.gpupass.timing;

import io.gpupass.stream.RawPasses;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Finds the frame that another thread presents, where no semaphore leads to its submits. The renderer may be frames
 * ahead, so the oldest frame is taken to end where its first pass comes again.
 */
final class RunAhead {
    /** No renderer is further ahead. More repeats than this mean that each frame holds several of them. */
    private static final int MAX_FRAMES_AHEAD = 8;

    private static final int UNKNOWN_PASS = -1;

    private RunAhead() {}

    /** Returns the sequence number of the frame's last submit, which is {@code last} if nothing repeats. */
    static long endOfOldestFrame(Collection<SubmitResult> open, long last) {
        List<SubmitResult> work =
                open.stream().filter(submit -> submit.is(SubmitResult.WORK)).toList();
        boolean allAlike = work.stream().map(RunAhead::firstPass).distinct().count() == 1;
        List<Long> ends = new ArrayList<>();
        for (int i = 1; i < work.size(); i++) {
            // Equal submits in a row, such as shadow cascades, are no repeat unless there is nothing else.
            int pass = firstPass(work.get(i));
            if (pass == firstPass(work.get(0)) && (allAlike || pass != firstPass(work.get(i - 1)))) {
                ends.add(work.get(i - 1).sequence);
            }
        }
        return ends.isEmpty() ? last : ends.get(ends.size() / MAX_FRAMES_AHEAD);
    }

    private static int firstPass(SubmitResult submit) {
        RawPasses raw = submit.timed;
        for (int entry = 0; entry < raw.size(); entry++) {
            if (!raw.isPart(entry) && raw.kind(entry).runsShaders()) {
                return raw.label(entry);
            }
        }
        return UNKNOWN_PASS;
    }
}
