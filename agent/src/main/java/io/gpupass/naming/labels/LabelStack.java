package io.gpupass.naming.labels;

import org.jspecify.annotations.Nullable;

/**
 * The open regions of a queue or a command buffer. Only the innermost are kept, so a program that never ends its
 * regions still tells its passes apart. An end without a begin is ignored.
 */
public final class LabelStack {
    private static final int MAX_DEPTH = 16;

    private final Labels labels;
    private final Label[] open = new Label[MAX_DEPTH];
    private final LabelPath[] paths = new LabelPath[MAX_DEPTH];
    private int depth;

    /** How many of {@link #paths} are up to date, given that the outer path is still {@link #resolvedUnder}. */
    private int resolved;

    private @Nullable LabelPath resolvedUnder;

    public LabelStack(Labels labels) {
        this.labels = labels;
    }

    public void push(Label label) {
        if (depth == MAX_DEPTH) {
            System.arraycopy(open, 1, open, 0, --depth);
            resolved = 0;
        }
        open[depth++] = label;
    }

    public void pop() {
        depth = Math.max(0, depth - 1);
        resolved = Math.min(resolved, depth);
    }

    public void clear() {
        depth = 0;
        resolved = 0;
    }

    public void copyFrom(LabelStack other) {
        System.arraycopy(other.open, 0, open, 0, other.depth);
        depth = other.depth;
        resolved = 0;
    }

    /** Returns {@code outer}, followed by the labels of the open regions. */
    public LabelPath pathUnder(LabelPath outer) {
        if (outer != resolvedUnder) {
            resolvedUnder = outer;
            resolved = 0;
        }
        for (; resolved < depth; resolved++) {
            paths[resolved] = labels.child(resolved == 0 ? outer : paths[resolved - 1], open[resolved]);
        }
        return depth == 0 ? outer : paths[depth - 1];
    }
}
