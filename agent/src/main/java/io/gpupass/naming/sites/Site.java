package io.gpupass.naming.sites;

import io.gpupass.stacks.JavaStack;
import org.jspecify.annotations.Nullable;

/** A Java stack from which passes of one kind are begun. {@link Sites} keeps one instance of each. */
public final class Site {
    final int serial;
    final String kind;
    final JavaStack stack;

    /** True if a label or a rule was open on the recording thread. The site then only tells where the pass is. */
    final boolean labelled;

    /** How many frames, from the innermost, lie within the method that records the command buffer. 0 until known. */
    volatile int innerDepth;

    /** True if those frames are the action of a measurement, which other code may run as well. */
    volatile boolean measured;

    /** The sites that count as one pass with this one. It is null until the site is first submitted. */
    volatile SiteGroups.@Nullable Group group;

    public final SitePasses passes;

    Site(Sites all, int serial, String kind, JavaStack stack, boolean labelled) {
        this.kind = kind;
        this.stack = stack;
        this.labelled = labelled;
        this.serial = serial;
        passes = new SitePasses(this, all);
    }

    /** Lines tell render passes apart. They do not count for other work, where neighbouring commands are merged. */
    static boolean countsLines(String kind) {
        return kind.equals(Target.RENDER);
    }

    /** Returns true if {@code skip=} has left no frame to name a pass after. */
    public boolean isEmpty() {
        return stack.frames().isEmpty();
    }

    public JavaStack stack() {
        return stack;
    }

    /** Returns true if a pass on this target has been named after this site. */
    boolean hasUsed(Target target) {
        return target.sites.get(serial) != null;
    }

    /** Returns the site that stands for this one's group. */
    Site canonical() {
        SiteGroups.Group current = group;
        return current == null ? this : current.first;
    }

    /** Returns true if this is the site of a measured action, and the other runs the same code from elsewhere. */
    boolean measures(Site other) {
        return measured && kind.equals(other.kind) && commonFrames(other) >= innerDepth;
    }

    /** Returns how many frames, from the innermost, have the same methods and lines in both stacks. */
    int commonFrames(Site other) {
        int most = Math.min(stack.frames().size(), other.stack.frames().size());
        int common = 0;
        while (common < most
                && stack.frames().get(common).equals(other.stack.frames().get(common))) {
            common++;
        }
        return common;
    }
}
