package io.gpupass.opengl;

import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The debug groups that are pushed inside the open render pass. The work in each is a part, such as {@code
 * world/water}, and parts never overlap. A part begins with its first work: a group that is pushed just before the
 * framebuffer changes is meant for the next pass.
 */
final class GlParts {
    static final int MAX_DEPTH = 4;

    private static final class Part {
        /** The first {@code depth} are its groups, below the pass. */
        final Label[] groups = new Label[MAX_DEPTH];

        int depth;
        int beginStamp;
        int endStamp;
    }

    /** How many of {@link #groups} the next work lies in. Deeper ones count with their parent. */
    int depth;

    private final GlBatches batches;
    private final Labels labels;
    private final Label[] groups = new Label[MAX_DEPTH];

    /** The first {@code count} are those of this pass. The objects are reused. */
    private final List<Part> parts = new ArrayList<>();

    private int count;
    private @Nullable Part open;

    /** True from a change of the groups until the next work. */
    private boolean changed;

    /** This many of the outer groups hold all draws of the pass, so they name the pass and not its parts. */
    private int shared;

    GlParts(GlBatches batches, Labels labels) {
        this.batches = batches;
        this.labels = labels;
    }

    void clear() {
        depth = 0;
        count = 0;
        open = null;
        shared = MAX_DEPTH;
    }

    void enter(Label label, GlBatch batch) {
        close(batch);
        groups[depth++] = label;
    }

    void leave(GlBatch batch) {
        close(batch);
        depth--;
    }

    void work(GlBatch batch, boolean draws) {
        if (changed && depth > 0 && batches.takeRoom(batch)) {
            open = begin(batch);
        }
        shared = open == null && (draws || depth > 0) ? 0 : shared;
        changed = false;
    }

    /** Ends the pass that has this entry and path, and adds its parts to the batch. */
    void endPass(GlBatch batch, int entry, LabelPath path) {
        close(batch);
        batch.endPass(entry, count == 0 ? path : below(path, parts.get(0), 0, shared));
        for (int i = 0; i < count; i++) {
            Part part = parts.get(i);
            if (part.depth > shared) {
                batch.addPart(below(labels.root(), part, shared, part.depth), part.beginStamp, part.endStamp);
            }
        }
    }

    private Part begin(GlBatch batch) {
        if (count == parts.size()) {
            parts.add(new Part());
        }
        Part part = parts.get(count++);
        part.beginStamp = batch.stamps.begin();
        part.depth = depth;
        System.arraycopy(groups, 0, part.groups, 0, depth);
        shared = Math.min(shared, depth);
        int differing = Arrays.mismatch(groups, 0, shared, parts.get(0).groups, 0, shared);
        shared = differing < 0 ? shared : differing;
        return part;
    }

    private void close(GlBatch batch) {
        if (open != null) {
            open.endStamp = batch.stamps.end();
        }
        open = null;
        changed = true;
    }

    private LabelPath below(LabelPath outer, Part part, int from, int to) {
        LabelPath path = outer;
        for (int level = from; level < to; level++) {
            path = labels.child(path, part.groups[level]);
        }
        return path;
    }
}
