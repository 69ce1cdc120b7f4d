package io.gpupass.naming.sites;

import io.gpupass.naming.stacks.JavaFrame;
import io.gpupass.naming.text.Numbers;
import io.gpupass.support.LongMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Java stack from which a pass was begun. {@link Sites} keeps one instance of each.
 *
 * <p>Several sites can be merged into a group that counts as one pass. The oldest of them stands for the group.
 */
public final class Site {
    static final int UNKNOWN_DEPTH = -1;

    final int serial;
    final String kind;
    final List<JavaFrame> frames;

    /**
     * True if the stack was captured at the end of the pass instead of its begin. Such a site is compared only with
     * other end-of-pass sites, and is merged into the real one once that has been seen.
     */
    final boolean provisional;

    /** The site that this one has been merged into. */
    volatile @Nullable Site mergedInto;

    /** True once the sites that were merged into this one have turned out to be passes of their own. */
    volatile boolean dissolved;

    /** How many frames, from the innermost, lie within the method that records the command buffer. */
    volatile int innerDepth = UNKNOWN_DEPTH;

    // The lock of Sites guards the next three fields.

    /** The target of the last pass that was walked here. */
    @Nullable
    Target lastTarget;

    /** The member of this site's group that was walked last. */
    Site lastWalked = this;

    /** How often a member of the group was walked again after another had taken its place. */
    int comebacks;

    // Only the submitting thread uses the remaining fields.

    final Shapes shapes;
    final Places places = new Places();
    private Site lastRun = this;
    private long lastFrame = -1;
    private long lastSharedFrame = -1;
    private int sharedFrames;

    Site(int serial, String kind, List<JavaFrame> frames, boolean provisional) {
        this.serial = serial;
        this.kind = kind;
        this.frames = frames;
        this.provisional = provisional;
        shapes = new Shapes(serial);
    }

    /** Returns true if {@code skip=} has left no frame to name a pass after. */
    public boolean isEmpty() {
        return frames.isEmpty();
    }

    public boolean isSameAs(Site other) {
        return canonical() == other.canonical();
    }

    /** Returns the site that stands for this one's group. */
    Site canonical() {
        Site earlier = mergedInto;
        return earlier == null || (earlier.dissolved && !provisional) ? this : earlier.canonical();
    }

    /**
     * Notes that a member of this site's group runs with a new target. Returns in how many frames in a row two members
     * have now both run. If they keep doing so they are two passes, not one pass before and after a resize.
     */
    int countRunOfMember(Site member, long frame) {
        if (member.provisional) {
            return 0;
        }
        if (frame != lastFrame && lastSharedFrame != lastFrame) {
            sharedFrames = 0;
        }
        if (frame == lastFrame && frame != lastSharedFrame && !member.differsOnlyInThread(lastRun)) {
            lastSharedFrame = frame;
            sharedFrames++;
        }
        lastFrame = frame;
        lastRun = member;
        return sharedFrames;
    }

    /** Returns true if the two stacks differ only in how the recording method was reached. */
    boolean sharesInnerFrames(Site other) {
        return innerDepth > 0 && innerDepth == other.innerDepth && commonFrames(other) >= innerDepth;
    }

    /**
     * Returns true if one stack is the inner part of the other. That is how a task looks which runs now on a worker
     * and now on the thread that started it.
     */
    boolean differsOnlyInThread(Site other) {
        return commonFrames(other) == Math.min(frames.size(), other.frames.size());
    }

    /** Returns how many frames agree, counted from the innermost. Sites of different kinds have none in common. */
    int commonFrames(Site other) {
        int most = kind.equals(other.kind) ? Math.min(frames.size(), other.frames.size()) : 0;
        int common = 0;
        while (common < most && agree(frames.get(common), other.frames.get(common))) {
            common++;
        }
        return common;
    }

    /** Lines tell render passes apart. They do not count for other work, where neighbouring commands are merged. */
    private boolean agree(JavaFrame own, JavaFrame other) {
        return own.className().equals(other.className())
                && own.method().equals(other.method())
                && (own.line() == other.line() || !kind.equals(Target.RENDER));
    }

    /** Returns the same number for two stacks if all their frames {@link #agree}. */
    static long hash(String kind, List<JavaFrame> frames, boolean provisional) {
        long hash = LongMap.mix(kind.hashCode(), provisional ? 1 : 0);
        for (JavaFrame frame : frames) {
            hash = mix(mix(hash, frame.className()), frame.method());
            hash = LongMap.mix(hash, kind.equals(Target.RENDER) ? frame.line() : 0);
        }
        return hash;
    }

    /** {@link String#hashCode} would not do: it is the same for {@code Aa} and {@code BB}. */
    private static long mix(long hash, String text) {
        return LongMap.mix(hash, Numbers.hash(text, Numbers.NONE));
    }
}
