package io.gpupass.opengl;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.Labels;
import org.jspecify.annotations.Nullable;

/**
 * The debug groups that are pushed inside the open render pass. The work in each is a part, such as {@code
 * world/water}, and parts never overlap. A part begins with its first work: a group that is pushed just before the
 * framebuffer changes is meant for the next pass.
 */
final class GlParts {
    static final int MAX_DEPTH = 4;

    private final GlBatches batches;
    private final Labels labels;

    /** The first {@code depth} are the groups that the next work lies in. Deeper ones count with their parent. */
    private final Label[] groups = new Label[MAX_DEPTH];

    private int depth;

    /** True from a change of the groups until the next work. */
    private boolean changed;

    private boolean drewOutside;
    private boolean lostOne;
    private @Nullable TimedWork open;

    GlParts(GlBatches batches, Labels labels) {
        this.batches = batches;
        this.labels = labels;
    }

    void clear() {
        depth = 0;
        changed = false;
        drewOutside = false;
        lostOne = false;
        open = null;
    }

    /** Returns true if a group at this level of the pass is a part. Inner ones never take the room that passes need. */
    boolean admits(int level, GlBatch batch) {
        return level == depth + 1 && (level == 1 || (level <= MAX_DEPTH && batches.hasAmpleRoom(batch)));
    }

    void enter(Label label, GlBatch batch) {
        close(batch);
        groups[depth++] = label;
    }

    int depth() {
        return depth;
    }

    void leave(GlBatch batch) {
        close(batch);
        depth--;
    }

    void work(GlBatch batch, boolean draws) {
        drewOutside |= draws && depth == 0;
        if (changed && depth > 0) {
            open = batches.takeRoom(batch)
                    ? batch.add(TimedWork.Role.PART, PassKind.RENDER, batch.stamps.begin())
                    : null;
            lostOne |= open == null;
            if (open != null) {
                open.depth = depth;
                System.arraycopy(groups, 0, open.groups, 0, depth);
            }
        }
        changed = false;
    }

    /**
     * Ends the pass, which is at this index of the batch, and returns its path. Groups that hold all of its draws are
     * added to that, and the paths of its parts begin below them.
     */
    LabelPath end(GlBatch batch, int passIndex, LabelPath path) {
        close(batch);
        TimedWork first = null;
        int shared = drewOutside || lostOne ? 0 : MAX_DEPTH;
        for (int i = passIndex + 1; i < batch.size(); i++) {
            TimedWork part = batch.get(i);
            if (part.role == TimedWork.Role.PART) {
                first = first == null ? part : first;
                shared = Math.min(shared, sharedGroups(first, part));
            }
        }
        for (int i = passIndex + 1; i < batch.size(); i++) {
            TimedWork part = batch.get(i);
            if (part.role == TimedWork.Role.PART) {
                part.path = below(labels.root(), part, shared, part.depth);
                part.role = shared == part.depth ? TimedWork.Role.NONE : part.role;
            }
        }
        return first == null ? path : below(path, first, 0, shared);
    }

    private void close(GlBatch batch) {
        if (open != null) {
            open.end = batch.stamps.end();
        }
        open = null;
        changed = true;
    }

    private LabelPath below(LabelPath outer, TimedWork part, int from, int to) {
        LabelPath path = outer;
        for (int level = from; level < to; level++) {
            path = labels.child(path, part.groups[level]);
        }
        return path;
    }

    private static int sharedGroups(TimedWork one, TimedWork other) {
        int shared = 0;
        while (shared < Math.min(one.depth, other.depth) && one.groups[shared] == other.groups[shared]) {
            shared++;
        }
        return shared;
    }
}
