package io.gpupass.naming.sites;

import java.util.ArrayList;
import java.util.List;

/** A size and format that some of a site's passes draw into. Only the submitting thread changes it. */
final class Shape {
    /** There are no more names than this, so passes that come later in a frame need not be told apart. */
    private static final int MAX_ORDER = 4096;

    /** The size when the shape was first seen, so that a resize changes no name. */
    final String size;

    final int format;

    /** The first, second and further passes of a frame that have this shape. */
    private final List<SitePass> passes = new ArrayList<>(1);

    /** The target that last had this shape. */
    Target target;

    /** True if a target of the present size has run in two frames, and so was not made for just one. */
    boolean lasting;

    /** The frame in which it last ran. */
    long frame = -1;

    int passesInFrame;

    /** Orders the shapes of one site by when they last ran. */
    long lastRun;

    Shape(Target target) {
        this.target = target;
        size = target.width == 0 ? "" : target.width + "x" + target.height;
        format = target.format;
    }

    /** Copies a shape for another site. The passes and their count stay with the original. */
    Shape(Shape original) {
        target = original.target;
        size = original.size;
        format = original.format;
        lasting = original.lasting;
        frame = original.frame;
        lastRun = original.lastRun;
    }

    /** Returns the pass that has just been counted. */
    SitePass currentPass(Site site) {
        return pass(site, Math.min(passesInFrame - 1, MAX_ORDER));
    }

    SitePass pass(Site site, int order) {
        while (order >= passes.size()) {
            passes.add(new SitePass(site, this, passes.size()));
        }
        return passes.get(order);
    }

    boolean fits(Target other) {
        return format == other.format && target.width == other.width && target.height == other.height;
    }
}
