package io.gpupass.analysis.flame;

import io.gpupass.model.DrawNode;
import java.util.List;

/**
 * What one {@link FlameKind} finds in a recording.
 *
 * @param stacks the same stack may come several times, and then adds up
 * @param measured false if the run lacked the option that this kind needs, so that there are passes at most
 * @param basis a sentence that says what the figures rest on
 */
public record FlameStacks(List<Path> stacks, boolean measured, String basis) {
    /** One box of the graph. Its kind gives it its colour, and a pass is split at the names that passes share. */
    public record Box(String text, DrawNode.Kind kind) {}

    /** The boxes from the outermost inwards, and what belongs to the last of them alone, in the kind's unit. */
    public record Path(List<Box> boxes, double amount) {}
}
