package io.gpupass.naming.sites;

import java.util.List;

/** One of the host's objects, from its creation to its destruction. A handle that is used again gets a new one. */
public final class HostObject {
    /**
     * What the host said when it created the object. A value is zero if it does not apply or was not seen.
     *
     * @param members the views of a framebuffer, or the image of a view
     */
    public record Traits(
            List<HostObject> members,
            int format,
            int width,
            int height,
            int subpasses,
            boolean multiview,
            long swapchain) {
        static final Traits UNKNOWN = new Traits(List.of(), 0, 0, 0, 0, false, 0);
    }

    private final Traits traits;
    private volatile boolean destroyed;
    private volatile String name = "";
    private volatile long nameHash;

    HostObject(Traits traits) {
        this.traits = traits;
    }

    public Traits traits() {
        return traits;
    }

    /** Returns the handle of the swapchain that owns this image, or zero. */
    public long swapchain() {
        return traits.swapchain;
    }

    public boolean isDestroyed() {
        return destroyed;
    }

    /** Returns the name that the host gave it, or an empty text. */
    public String name() {
        return name;
    }

    long nameHash() {
        return nameHash;
    }

    void rename(String newName, long hash) {
        nameHash = hash;
        name = newName;
    }

    void destroy() {
        destroyed = true;
    }
}
