package io.gpupass.naming;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One life of a Vulkan handle. What was not seen at its creation is zero. */
public final class HostObject {
    public final long serial;

    /** A framebuffer's views, or a view's image. */
    public List<HostObject> members = List.of();

    public int format;
    public int width;
    public int height;
    public int subpasses;
    public boolean multiview;

    public volatile boolean destroyed;
    public volatile String text = "";
    public volatile long textHash;
    volatile @Nullable Name name;

    HostObject(long serial) {
        this.serial = serial;
    }
}
