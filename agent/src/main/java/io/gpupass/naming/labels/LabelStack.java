package io.gpupass.naming.labels;

import io.gpupass.naming.rules.RuleName;

/**
 * The open regions of a queue or a command buffer. Only the innermost are kept, and an end without a begin is ignored.
 *
 * <p>A stack that lasts from frame to frame also finds the regions that the program has left open. Vulkan lets a region
 * stay open for any time, so age alone proves nothing. A region is left open if its label is opened again in a later
 * frame, or if it is old and takes the place of a better name.
 */
public final class LabelStack {
    private static final int MAX_DEPTH = 16;

    /** A suspect region is taken to be left open once it is this many frames old. */
    private static final int MAX_SUSPECT_FRAMES = 16;

    /** Stands in {@link #openedIn} for a region that was opened between two submits, until the next frame is known. */
    private static final long NEXT_FRAME = Long.MAX_VALUE;

    private final Labels labels;
    private final Label[] open = new Label[MAX_DEPTH];
    private final long[] openedIn = new long[MAX_DEPTH];
    private final RuleName[] openedUnder = new RuleName[MAX_DEPTH];
    private int depth;
    private long frame;

    public LabelStack(Labels labels) {
        this.labels = labels;
    }

    /** Opens a region in the current frame. {@code rule} is the name that the rules give at that moment. */
    public void push(Label label, RuleName rule) {
        removeStaleCopy(label);
        push(label, rule, frame);
    }

    /** Opens a region that belongs to whichever frame is begun next, as one that is opened between two submits does. */
    public void pushForNextFrame(Label label) {
        push(label, RuleName.NONE, NEXT_FRAME);
    }

    public void pop() {
        if (depth > 0 && isCarried(--depth)) {
            labels.review().setLifetime(open[depth], Family.Lifetime.LASTING);
        }
    }

    public void clear() {
        depth = 0;
    }

    public void copyFrom(LabelStack other) {
        for (int i = 0; i < other.depth; i++) {
            open[i] = other.open[i];
            openedIn[i] = other.openedIn[i];
            openedUnder[i] = other.openedUnder[i];
        }
        depth = other.depth;
        frame = other.frame;
    }

    /**
     * Says which frame the work that follows belongs to. Only the submitting thread may call it, and it may do so
     * several times for one frame.
     *
     * @param serial a number that grows by one with each frame
     */
    public void beginFrame(long serial) {
        frame = serial;
        for (int level = depth - 1; level >= 0; level--) {
            if (openedIn[level] == NEXT_FRAME) {
                openedIn[level] = serial;
                removeStaleCopy(open[level]);
            } else if (open[level].family.lifetime == Family.Lifetime.SUSPECT
                    && serial - openedIn[level] >= MAX_SUSPECT_FRAMES) {
                labels.review().leftOpen(open[level]);
            }
        }
    }

    /** Returns {@code outer}, followed by the labels of the open regions. */
    public LabelPath pathUnder(LabelPath outer) {
        return pathUnder(outer, RuleName.NONE);
    }

    /**
     * Returns {@code outer}, followed by the open regions and the texts of the rule, in the order in which they began.
     */
    public LabelPath pathUnder(LabelPath outer, RuleName rule) {
        LabelPath path = outer;
        int placed = 0;
        for (int level = 0; level < depth; level++) {
            for (; placed < rule.depth() && placed < rule.sharedDepth(openedUnder[level]); placed++) {
                path = labels.child(path, labels.of(rule.textAt(placed), Label.RULE));
            }
            path = labels.child(path, open[level], isCarried(level));
        }
        for (; placed < rule.depth(); placed++) {
            path = labels.child(path, labels.of(rule.textAt(placed), Label.RULE));
        }
        return path;
    }

    private void push(Label label, RuleName rule, long openingFrame) {
        if (depth == MAX_DEPTH) {
            remove(0);
        }
        open[depth] = label;
        openedUnder[depth] = rule;
        openedIn[depth++] = openingFrame;
    }

    private boolean isCarried(int level) {
        return openedIn[level] < frame;
    }

    /** A label that is opened again replaces its copy from an earlier frame. */
    private void removeStaleCopy(Label label) {
        for (int level = depth - 1; level >= 0; level--) {
            if (isCarried(level) && open[level].family == label.family) {
                labels.review().leftOpen(open[level]);
                remove(level);
                return;
            }
        }
    }

    private void remove(int level) {
        depth--;
        System.arraycopy(open, level + 1, open, level, depth - level);
        System.arraycopy(openedIn, level + 1, openedIn, level, depth - level);
        System.arraycopy(openedUnder, level + 1, openedUnder, level, depth - level);
    }
}
