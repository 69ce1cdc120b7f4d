package io.gpupass.opengl;

import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import io.gpupass.stacks.JavaStack;
import org.jspecify.annotations.Nullable;

/** What is known of one framebuffer: what it draws into, and the last pass that a call site has named there. */
final class GlFramebuffer {
    /** Eight colour attachments, and one for depth or stencil. */
    static final int ATTACHMENTS = 9;

    static final int DEPTH = ATTACHMENTS - 1;

    /** Stands for the level and layer of an attachment that has several views. */
    static final int MULTIVIEW = -2;

    /** For each attachment its object, and the level and layer of that. */
    final long[] objects = new long[ATTACHMENTS];

    final long[] images = new long[ATTACHMENTS];

    /** A bit for each colour attachment that is drawn into. For the window it is the buffer's own number. */
    int drawBuffers = 1;

    @Nullable
    Site site;

    @Nullable
    Target target;

    /** The frame of that pass. */
    long serial;

    /** True if another framebuffer has been bound since that pass. */
    boolean wasLeft;

    /** The stacks that have bound this one again, and that began the pass in between. */
    @Nullable
    JavaStack boundBy;

    @Nullable
    JavaStack interruptedBy;

    boolean isMultiview() {
        for (long image : images) {
            if (image == MULTIVIEW) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns true if work from this stack goes on with the last pass. It does if the code that interrupted the pass
     * has also given the framebuffer back, as a widget does that draws into a texture of its own. Code that binds the
     * framebuffer for itself begins a pass of its own.
     */
    boolean isResumedBy(JavaStack stack) {
        return boundBy != null
                && interruptedBy != null
                && boundBy.sharedCallers(interruptedBy, false) > boundBy.sharedCallers(stack, false);
    }
}
