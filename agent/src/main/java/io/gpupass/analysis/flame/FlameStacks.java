package io.gpupass.analysis.flame;

import io.gpupass.model.DrawNode;
import io.gpupass.stacks.JavaStack;
import java.util.ArrayList;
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
    public record Box(String text, DrawNode.Kind kind) {
        /** Returns a box for each method of the stack, in a list that the caller may add to. */
        static List<Box> of(JavaStack stack, boolean lines) {
            List<Box> boxes = new ArrayList<>();
            stack.frames().forEach(frame -> boxes.add(0, new Box(frame.title(lines), DrawNode.Kind.METHOD)));
            return boxes;
        }
    }

    /** The boxes from the outermost inwards, and what belongs to the last of them alone, in the kind's unit. */
    public record Path(List<Box> boxes, double amount) {}
}
