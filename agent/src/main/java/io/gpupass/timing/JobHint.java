package io.gpupass.timing;

import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Suggests {@code frame=} when submits are frames and take turns, since each is then only a step of some job. */
public final class JobHint {
    public static final String MESSAGE =
            "Each submit is a frame, and their passes differ, so the figures are for an average submit. For those of a"
                    + " whole job, set frame=Class.method to the method that does one job.";

    private static final int RETURNS_TO_SUGGEST = 8;
    private static final int MAX_STEPS = 256;

    private final IntFunction<String> texts;
    private final Set<Set<String>> seen = new HashSet<>();
    private Set<String> previous = Set.of();
    private int returns;

    /** Passes go by the text of their name, since several ids may have one. */
    public JobHint(IntFunction<String> texts) {
        this.texts = texts;
    }

    /** Returns true for one frame at most: the one after which the suggestion is due. */
    public boolean isDueAfter(Frame frame) {
        if (returns == RETURNS_TO_SUGGEST || frame.endedBy() != EndedBy.SUBMIT) {
            return false;
        }
        Set<String> step = frame.work().map(pass -> texts.apply(pass.label())).collect(Collectors.toSet());
        if (seen.size() == MAX_STEPS) {
            seen.clear();
        }
        // A frame that only adds or omits passes, as when a shadow map is redrawn now and then, is the same step.
        if (!seen.add(step) && !step.containsAll(previous) && !previous.containsAll(step)) {
            returns++;
        }
        previous = step;
        return returns == RETURNS_TO_SUGGEST;
    }
}
