package io.gpupass.naming.sites;

import io.gpupass.naming.HostObject;
import io.gpupass.support.LongMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pass works on: its attachments, its pipeline or its destination. Call sites are cached on it. */
public final class Target {
    /** The kind of pass in a report's spelling, and {@link #RENDER} for render passes. */
    final String kind;

    static final String RENDER = "render";

    final long serial;
    final SiteCache cache = new SiteCache();

    /** In the order in which their names count. */
    private final HostObject[] objects;

    /** A transfer does not: it would be added to the pass that draws into its image, and an upload would not merge. */
    private final boolean takesName;

    int width;
    int height;
    int format;
    int subpasses = 1;
    boolean multiview;

    /** By the serial of each site whose pass has run with it. */
    final LongMap<Shape> shapes = new LongMap<>();

    Target(String kind, long serial, List<HostObject> objects, boolean takesName) {
        this.takesName = takesName;
        this.kind = kind;
        this.serial = serial;
        this.objects = objects.toArray(new HostObject[0]);
    }

    /** Zero for a render pass that was created before the agent was attached. */
    public int subpasses() {
        return subpasses;
    }

    public boolean multiview() {
        return multiview;
    }

    /** Whether an object name would name both the same; false when neither has one. */
    public boolean hasNameOf(Target other) {
        HostObject own = named();
        HostObject others = other.named();
        return own != null && others != null && own.textHash == others.textHash;
    }

    public boolean hasName() {
        return named() != null;
    }

    @Nullable
    public HostObject named() {
        for (HostObject object : objects) {
            if (takesName && !object.text.isEmpty()) {
                return object;
            }
        }
        return null;
    }

    /** Stands for its passes with one first pipeline. */
    long keyWith(long pipeline) {
        return LongMap.mix(serial, pipeline);
    }

    boolean isDestroyed() {
        for (HostObject object : objects) {
            if (object.destroyed) {
                return true;
            }
        }
        return false;
    }
}
