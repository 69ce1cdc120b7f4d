package io.gpupass.naming.sites;

import io.gpupass.naming.labels.LabelPath;
import org.jspecify.annotations.Nullable;

/** One of the passes that a call site begins in a frame. Only the submitting thread uses the fields that change. */
public final class SitePass {
    final Site site;

    /** The size when the pass was first seen, so that a resize changes no name. */
    final String size;

    final int format;

    /** How many of the site's passes had this size and format before it. */
    final int order;

    /** What it drew into last, and in which frame. */
    Target target;

    long frame = -1;

    /** True if a target of its present size has run in two frames, and so was not made for just one. */
    boolean lasting;

    /** How often its size has changed while the old target was still alive, counted up to two. */
    int rescales;

    /** Its target before the last change of size, and the frame of that change. Null if the change is certain. */
    @Nullable
    Target earlierTarget;

    long changedIn;

    public int nameId = LabelPath.NO_ID;

    SitePass(Site site, String size, int order, Target target) {
        this.site = site;
        this.size = size;
        this.order = order;
        this.target = target;
        format = target.format;
    }

    boolean hasShape(String otherSize, int otherFormat) {
        return format == otherFormat && size.equals(otherSize);
    }
}
