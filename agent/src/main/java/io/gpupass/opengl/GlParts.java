package io.gpupass.opengl;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import org.jspecify.annotations.Nullable;

/**
 * Times the outermost debug groups inside the open render pass as its parts. A part begins at the group's first work, because a group that is pushed just before the framebuffer changes is meant for the next pass.
 */
final class GlParts {
    private final GlBatches batches;

    /** The group that the host is in, until it has had work. */
    private @Nullable Label entered;

    private boolean inGroup;
    private boolean drewOutside;
    private int count;
    private @Nullable TimedWork open;
    private @Nullable TimedWork first;

    GlParts(GlBatches batches) {
        this.batches = batches;
    }

    void clear() {
        entered = null;
        inGroup = false;
        drewOutside = false;
        count = 0;
        open = null;
        first = null;
    }

    void enter(Label label) {
        entered = label;
        inGroup = true;
    }

    void work(GlBatch batch, boolean draws) {
        drewOutside |= draws && !inGroup;
        if (entered != null && open == null && batches.takeRoom(batch)) {
            open = batch.add(TimedWork.Role.PART, PassKind.RENDER, batch.stampBegin());
            open.label = entered;
            first = count == 0 ? open : first;
        }
        count += entered != null ? 1 : 0;
        entered = null;
    }

    void leave(GlBatch batch) {
        if (open != null) {
            open.end = batch.stampEnd();
        }
        open = null;
        entered = null;
        inGroup = false;
    }

    /**
     * Ends the pass at this timestamp. If one group holds all of its draws, that group is returned to name the pass,
     * and is not reported as a part.
     */
    @Nullable
    Label end(int stamp) {
        if (open != null) {
            open.end = stamp;
        }
        if (first == null || count > 1 || drewOutside) {
            return null;
        }
        first.role = TimedWork.Role.NONE;
        return first.label;
    }
}
