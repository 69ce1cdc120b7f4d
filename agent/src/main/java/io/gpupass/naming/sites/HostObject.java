package io.gpupass.naming.sites;

import java.util.List;

/** One of the host's objects, from its creation to its destruction. A handle that is used again gets a new one. */
public final class HostObject {
    // What the host said when it created the object. A value is zero if it does not apply or was not seen. None changes
    // once the object is tracked.
    int format;
    int width;
    int height;
    int subpasses;
    boolean multiview;

    /** The handle of the swapchain that owns this image. */
    public long swapchain;

    /** The views of a framebuffer, or the image of a view. */
    List<HostObject> members = List.of();

    volatile String name = "";

    volatile long nameHash;
    volatile boolean destroyed;

    HostObject() {}

    /** Returns the name that the host gave it, or an empty text. */
    public String name() {
        return name;
    }
}
