package io.gpupass.naming.labels;

import io.gpupass.naming.rules.RuleName;
import org.jspecify.annotations.Nullable;

/**
 * The open regions of a queue or a command buffer. Only the innermost are kept, and an end without a begin is ignored.
 * A stack that lasts from frame to frame is told of each, and so finds the regions that are never closed.
 */
public final class LabelStack {
    private static final int MAX_DEPTH = 16;

    /** A label has leaked when this many frames have each left a region with it open. */
    private static final int FRAMES_THAT_LEAVE_IT_OPEN = 4;

    /** The opening frame of a region that was opened between two frames. The next one takes it as its own. */
    private static final long NEXT_FRAME = Long.MAX_VALUE;

    private final Labels labels;
    private final Label[] open = new Label[MAX_DEPTH];
    private final long[] openedIn = new long[MAX_DEPTH];
    private final RuleName[] openedUnder = new RuleName[MAX_DEPTH];
    private final LabelPath[] paths = new LabelPath[MAX_DEPTH];
    private int depth;
    private long frame;

    /** How many of {@link #paths} are up to date, given that the outer path is still {@link #resolvedUnder}. */
    private int resolved;

    private @Nullable LabelPath resolvedUnder;

    public LabelStack(Labels labels) {
        this.labels = labels;
    }

    /** Opens a region in the current frame, from within the methods that gave this name. */
    public void push(Label label, RuleName rule) {
        push(label, rule, frame);
    }

    /** Opens a region that belongs to whichever frame is begun next, as one that is opened between two submits does. */
    public void pushForNextFrame(Label label) {
        push(label, RuleName.NONE, NEXT_FRAME);
    }

    public void pop() {
        if (depth > 0 && isCarried(--depth)) {
            labels.review().closed(open[depth], frame - openedIn[depth]);
        }
        resolved = Math.min(resolved, depth);
    }

    public void clear() {
        depth = 0;
        resolved = 0;
    }

    public void copyFrom(LabelStack other) {
        for (int i = 0; i < other.depth; i++) {
            open[i] = other.open[i];
            openedIn[i] = other.openedIn[i];
            openedUnder[i] = other.openedUnder[i];
        }
        depth = other.depth;
        frame = other.frame;
        resolved = 0;
    }

    /**
     * Says which frame the work that follows belongs to. Only the submitting thread may call it, and it may do so
     * several times for one frame.
     *
     * @param serial a number that grows by one with each frame
     */
    public void beginFrame(long serial) {
        for (int i = 0; i < depth; i++) {
            openedIn[i] = openedIn[i] == NEXT_FRAME ? serial : openedIn[i];
        }
        if (serial != frame) {
            frame = serial;
            resolved = 0;
            findLeaks();
        }
    }

    /** Returns {@code outer}, followed by the labels of the open regions. */
    public LabelPath pathUnder(LabelPath outer) {
        if (outer != resolvedUnder) {
            resolvedUnder = outer;
            resolved = 0;
        }
        for (; resolved < depth; resolved++) {
            paths[resolved] = withRegion(resolved == 0 ? outer : paths[resolved - 1], resolved);
        }
        return depth == 0 ? outer : paths[depth - 1];
    }

    /**
     * Returns {@code outer}, followed by the open regions and the texts of the rule, in the order in which they began.
     */
    public LabelPath pathUnder(LabelPath outer, RuleName rule) {
        if (rule.isEmpty()) {
            return pathUnder(outer);
        }
        LabelPath path = outer;
        int placed = 0;
        for (int level = 0; level <= depth; level++) {
            int before = level < depth ? rule.sharedDepth(openedUnder[level]) : rule.depth();
            for (; placed < before; placed++) {
                path = labels.child(path, labels.of(rule.textAt(placed), true));
            }
            path = level < depth ? withRegion(path, level) : path;
        }
        return path;
    }

    private LabelPath withRegion(LabelPath parent, int level) {
        return isCarried(level) ? labels.child(parent, open[level], true) : labels.child(parent, open[level]);
    }

    private void push(Label label, RuleName rule, long openingFrame) {
        if (depth == MAX_DEPTH) {
            if (isCarried(0)) {
                labels.review().leaked(open[0]);
            }
            remove(0);
        }
        open[depth] = label;
        openedUnder[depth] = rule;
        openedIn[depth++] = openingFrame;
    }

    private boolean isCarried(int level) {
        return openedIn[level] < frame;
    }

    private void findLeaks() {
        // From the inside out, so that the message names the innermost region that was left open.
        for (int level = depth - 1; level >= 0; level--) {
            if (!isCarried(level)) {
                continue;
            }
            Leak leak = open[level].leak;
            if (leak.isOverdue(frame - openedIn[level]) || framesThatLeftOpen(level) >= FRAMES_THAT_LEAVE_IT_OPEN) {
                labels.review().leaked(open[level]);
            }
            // One region of a leaked label stays, in case it is closed after all. More would push the others out.
            if (leak.isFound() && framesThatLeftOpen(level) > 1) {
                remove(level);
            }
        }
    }

    /** Counts the frames that have opened this region or one further out with the same label. */
    private int framesThatLeftOpen(int level) {
        int frames = 1;
        long last = openedIn[level];
        for (int outer = level - 1; outer >= 0; outer--) {
            if (open[outer].leak == open[level].leak && openedIn[outer] != last) {
                last = openedIn[outer];
                frames++;
            }
        }
        return frames;
    }

    private void remove(int level) {
        depth--;
        System.arraycopy(open, level + 1, open, level, depth - level);
        System.arraycopy(openedIn, level + 1, openedIn, level, depth - level);
        System.arraycopy(openedUnder, level + 1, openedUnder, level, depth - level);
        resolved = 0;
    }
}
