package io.gpupass.naming.sites;

import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.objects.HostObject;
import io.gpupass.support.LongMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pass works on: its attachments, its pipeline or its destination. Call sites are cached on it. */
public final class Target {
    static final String RENDER = "render";

    /** The kind of pass, spelled as in a report. */
    final String kind;

    final long serial;
    final SiteCache cache = new SiteCache();

    /** The objects that make up the target. The first that has a name names the pass. */
    private final HostObject[] objects;

    /**
     * False for a transfer. If it took its image's name, its time would be added to the pass that draws into that
     * image, and the copies of one upload would not merge.
     */
    private final boolean takesName;

    int width;
    int height;
    int format;
    int subpasses = 1;
    boolean multiview;

    /** The shape that this target has for each site that has drawn into it, by the serial of the site. */
    final LongMap<Shape> shapes = new LongMap<>();

    // The submitting thread keeps the label for the name that it saw last.
    private String lastName = "";
    private @Nullable Label lastLabel;

    Target(String kind, long serial, List<HostObject> objects, boolean takesName) {
        this.takesName = takesName;
        this.kind = kind;
        this.serial = serial;
        this.objects = objects.toArray(new HostObject[0]);
    }

    /** Returns zero for a render pass that was created before the agent was attached. */
    public int subpasses() {
        return subpasses;
    }

    /** Gives the target a size, unless it has one. Only the submitting thread may call it. */
    public void learnSize(int newWidth, int newHeight) {
        if (width == 0) {
            width = newWidth;
            height = newHeight;
        }
    }

    public boolean multiview() {
        return multiview;
    }

    /** Returns true if both have an object name, and it is the same. */
    public boolean hasNameOf(Target other) {
        return hasName() && name().equals(other.name());
    }

    public boolean hasName() {
        return !name().isEmpty();
    }

    /** Returns the name of the first of its objects that has one, or an empty text. */
    public String name() {
        for (int i = 0; takesName && i < objects.length; i++) {
            String name = objects[i].name();
            if (!name.isEmpty()) {
                return name;
            }
        }
        return "";
    }

    /** Returns {@link #name} as a label, or null if it is empty. Only the submitting thread may call it. */
    public @Nullable Label nameAsLabel(Labels labels) {
        String name = name();
        if (!name.equals(lastName)) {
            lastName = name;
            lastLabel = name.isEmpty() ? null : labels.of(name);
        }
        return lastLabel;
    }

    public boolean isRenderPass() {
        return kind.equals(RENDER);
    }

    /** Returns true if the two have the same size and format. */
    public boolean looksLike(Target other) {
        return width == other.width && height == other.height && format == other.format;
    }

    /** Returns the swapchain image among its attachments, or null if there is none. */
    public @Nullable HostObject swapchainImage() {
        for (HostObject object : objects) {
            if (object.swapchain() != 0) {
                return object;
            }
        }
        return null;
    }

    /** Returns a key for those passes on this target that begin with the given pipeline. */
    long keyWith(long pipeline) {
        return LongMap.mix(serial, pipeline);
    }

    boolean isDestroyed() {
        for (HostObject object : objects) {
            if (object.isDestroyed()) {
                return true;
            }
        }
        return false;
    }
}
