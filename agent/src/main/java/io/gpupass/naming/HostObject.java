package io.gpupass.naming;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One life of a Vulkan handle. What was not seen at its creation is zero. */
final class HostObject {
    final long serial;

    /** A framebuffer's views, or a view's image. */
    List<HostObject> members = List.of();

    int format;
    int width;
    int height;
    int subpasses;
    boolean multiview;

    volatile boolean destroyed;
    volatile String text = "";
    volatile long textHash;
    volatile @Nullable Name name;

    HostObject(long serial) {
        this.serial = serial;
    }
}
