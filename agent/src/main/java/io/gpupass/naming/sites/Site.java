package io.gpupass.naming.sites;

import io.gpupass.naming.stacks.JavaFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An interned stack from which a pass was begun. {@link Sites}' lock guards what is not volatile. */
public final class Site {
    private static final int KEYS_PER_FRAME = 3;

    final int serial;
    final String kind;
    public final List<JavaFrame> frames;

    /** Taken where a pass ended, for want of a walk where it began. It is told from other ends only. */
    final boolean provisional;

    /** How many frames lie within the method that recorded the command buffer; -1 until that buffer has ended. */
    int innerDepth = -1;

    /** An earlier site that this one is taken to be. */
    volatile @Nullable Site sameAs;

    /** The sites that were taken for this one turned out to run side by side with it. */
    volatile boolean dissolved;

    @Nullable
    Target lastTarget;

    /** Of the sites taken for this one: which was walked last, and how often an older one has come back. */
    Site lastWalked = this;

    int comebacks;

    /** Submitting threads use these, one at a time. */
    public final Shapes shapes;

    private Site lastRun = this;
    private long lastFrame = -1;
    private long sharedFrame = -1;
    private int sharedFrames;

    Site(int serial, String kind, List<JavaFrame> frames, boolean provisional) {
        this.serial = serial;
        this.kind = kind;
        this.frames = frames;
        this.provisional = provisional;
        shapes = new Shapes(serial);
    }

    /**
     * Notes that {@code member}, which is taken for this site, runs with a new target. Says whether two members keep
     * doing so in one frame, which no resize explains.
     */
    public boolean runsBeside(Site member, long frame) {
        if (member.provisional) {
            return false;
        }
        if (frame != lastFrame && sharedFrame != lastFrame) {
            sharedFrames = 0;
        }
        boolean beside =
                frame == lastFrame && member != lastRun && sharedFrame != frame && !member.differsOnlyInThread(lastRun);
        lastFrame = frame;
        lastRun = member;
        if (beside) {
            sharedFrame = frame;
        }
        return beside && ++sharedFrames >= Sites.COMEBACKS_OF_DISTINCT_PASSES;
    }

    public boolean isSameAs(Site other) {
        return canonical() == other.canonical();
    }

    public Site canonical() {
        Site earlier = sameAs;
        return earlier == null || (earlier.dissolved && !provisional) ? this : earlier.canonical();
    }

    /** Whether the two differ only in how the recording method was reached. */
    boolean sharesInnerFrames(Site other) {
        return innerDepth > 0
                && innerDepth == other.innerDepth
                && kind.equals(other.kind)
                && keys(innerDepth).equals(other.keys(innerDepth));
    }

    /** Whether this stack is the start of the other, or the reverse: a task that a worker or its caller may run. */
    boolean differsOnlyInThread(Site other) {
        return commonFrames(other) == Math.min(frames.size(), other.frames.size());
    }

    /** How far the two stacks agree, from the innermost frame. */
    int commonFrames(Site other) {
        List<String> own = keys(kind, frames);
        List<String> others = keys(other.kind, other.frames);
        int common = 0;
        while (common < own.size() && common < others.size() && own.get(common).equals(others.get(common))) {
            common++;
        }
        return (common - 1) / KEYS_PER_FRAME;
    }

    /** The first frames as they identify a pass: lines tell render passes apart, but not merged work. */
    List<String> keys(int depth) {
        return keys(kind, frames.subList(0, depth));
    }

    static List<String> keys(String kind, List<JavaFrame> frames) {
        List<String> keys = new ArrayList<>(KEYS_PER_FRAME * frames.size() + 1);
        keys.add(kind);
        for (JavaFrame frame : frames) {
            keys.add(frame.className());
            keys.add(frame.method());
            keys.add(kind.equals(Target.RENDER) ? Integer.toString(frame.line()) : "");
        }
        return keys;
    }
}
