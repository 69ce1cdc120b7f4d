package io.gpupass.opengl;

import io.gpupass.naming.sites.Attachments;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.Stacks;
import org.jspecify.annotations.Nullable;

/** What is known of one framebuffer: what it draws into, and the last pass that a call site has named there. */
final class GlFramebuffer {
    /** Stands for the level and layer of an attachment that has several views. */
    static final int MULTIVIEW = -2;

    /** The slot of the attachment for depth or stencil. Those before it are the colour attachments. */
    private static final int DEPTH = 8;

    /** For each attachment its object, and the level and layer of that. */
    private final long[] objects = new long[DEPTH + 1];

    private final long[] images = new long[DEPTH + 1];

    /** A bit for each colour attachment that is drawn into. For the window it is the buffer's own number. */
    private int drawBuffers = 1;

    // The last pass, its frame, and whether another framebuffer has been bound since.
    private @Nullable Site site;
    private @Nullable Target target;
    private long serial;
    private boolean wasLeft;

    // The stacks that have bound this one again, and that began the pass in between.
    private @Nullable JavaStack boundBy;
    private @Nullable JavaStack interruptedBy;

    /** Returns true if this changes what it draws into. */
    boolean attach(int attachment, long object, long image) {
        int slot = slotOf(attachment);
        boolean differs = objects[slot] != object || images[slot] != image;
        objects[slot] = object;
        images[slot] = image;
        site = differs ? null : site;
        return differs;
    }

    /** Does the same for the draw buffers, which are the sum of a {@link #drawBufferBit} for each. */
    boolean drawInto(int bits) {
        boolean differs = drawBuffers != bits;
        drawBuffers = bits;
        site = differs ? null : site;
        return differs;
    }

    /** The window's back buffer is the one that it starts with, like a framebuffer's first attachment. */
    static int drawBufferBit(int buffer) {
        return slotOf(buffer) != DEPTH ? 1 << slotOf(buffer) : buffer == Gl.BACK ? 1 : buffer << Byte.SIZE;
    }

    void addDrawnTo(Attachments attachments) {
        for (int slot = 0; slot <= DEPTH; slot++) {
            if (slot == DEPTH || (drawBuffers & 1 << slot) != 0) {
                attachments.add(objects[slot]);
            }
        }
    }

    boolean isMultiview() {
        for (long image : images) {
            if (image == MULTIVIEW) {
                return true;
            }
        }
        return false;
    }

    /** The host binds it in place of another. {@code latestPass} is the stack that began the latest pass, if it was walked. */
    void bind(long frameSerial, @Nullable JavaStack latestPass) {
        wasLeft = true;
        boundBy = site != null && serial == frameSerial && latestPass != null ? Stacks.walk() : null;
        interruptedBy = latestPass;
    }

    /**
     * Returns the site of the last pass if the caller's draw goes on with that. After another framebuffer it does so
     * only if the code that interrupted the pass has also given this one back, as a widget does that draws into a
     * texture of its own. Code that binds the framebuffer for itself begins a pass of its own.
     */
    @Nullable
    Site resumedSite(Target newTarget, long frameSerial) {
        if (site == null || serial != frameSerial || target != newTarget) {
            return null;
        }
        boolean givenBack = wasLeft
                && boundBy != null
                && interruptedBy != null
                && boundBy.sharedCallers(interruptedBy, false) > boundBy.sharedCallers(Stacks.walk(), false);
        return !wasLeft || givenBack ? site : null;
    }

    void passBegan(@Nullable Site newSite, Target newTarget, long frameSerial) {
        site = newSite;
        target = newTarget;
        serial = frameSerial;
        wasLeft = false;
    }

    private static int slotOf(int attachment) {
        int colour = attachment - Gl.COLOR_ATTACHMENT0;
        return colour >= 0 && colour < DEPTH ? colour : DEPTH;
    }
}
