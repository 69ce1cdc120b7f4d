package io.gpupass.naming.sites;

import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.Labels;
import io.gpupass.support.LongMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pass works on: its attachments, its pipeline or its destination.  */
public final class Target {
    static final String RENDER = "render";

    /** After this many passes in a row that labels named only at the submit, the stack is no longer walked for them. */
    private static final int LABELLED_RUNS = 64;

    /** The kind of pass, spelled as in a report. */
    final String kind;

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

    /** The sites after which its passes have been named, by their serials. */
    final LongMap<Site> sites = new LongMap<>();

    /** The site of the first pass on this target that was walked and submitted. */
    volatile @Nullable Site site;

    /** The last unlabelled pass on it: its site, its frame and the id of its name. Only the submitting thread uses them. */
    public @Nullable Site lastSite;

    public long lastFrame;
    public int lastId;

    private volatile int labelledRuns;

    /** True once a pass has gone without a name because no label came. From then on every pass is walked. */
    private boolean labelFailed;

    // The submitting thread keeps the path for the name that it saw last.
    private String lastName = "";
    private @Nullable LabelPath lastPath;

    Target(String kind, List<HostObject> objects, boolean takesName) {
        this.takesName = takesName;
        this.kind = kind;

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

    /** Returns true if an unlabelled command on this target has the same name as the command before it. */
    public boolean sharesName(@Nullable Site own, @Nullable Target before, @Nullable Site siteBefore) {
        return before != null && name().equals(before.name()) && (hasName() || own == siteBefore);
    }

    public boolean hasName() {
        return !name().isEmpty();
    }

    /** Returns the name of the first of its objects that has one, or an empty text. */
    public String name() {
        for (int i = 0; takesName && i < objects.length; i++) {
            String name = objects[i].name;
            if (!name.isEmpty()) {
                return name;
            }
        }
        return "";
    }

    /** Returns {@link #name} as a path of one label, or the empty path. Only the submitting thread may call it. */
    public LabelPath nameAsPath(Labels labels) {
        String name = name();
        if (lastPath == null || !name.equals(lastName)) {
            lastName = name;
            lastPath = labels.child(labels.root(), labels.of(name, Label.OBJECT));
        }
        return lastPath;
    }

    public boolean isRenderPass() {
        return kind.equals(RENDER);
    }

    /** Returns true if the two have the same size and format. */
    boolean looksLike(Target other) {
        return width == other.width && height == other.height && format == other.format;
    }

    /** Returns true if the two also had their first pass begun by the same code. */
    public boolean isUsedLike(Target other) {
        Site own = site;
        Site theirs = other.site;
        return own != null && theirs != null && own.canonical() == theirs.canonical() && looksLike(other);
    }

    /** Returns the swapchain image among its attachments, or null if there is none. */
    public @Nullable HostObject swapchainImage() {
        for (HostObject object : objects) {
            if (object.swapchain != 0) {
                return object;
            }
        }
        return null;
    }

    /** Returns the site of the first pass on this target, which stands for all of them if the target has a name. */
    public @Nullable Site site() {
        return site;
    }

    /** Notes a pass that is submitted. {@code needsSite} is true if no label, rule or object names it. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the submitting thread writes.
    public void noteRun(@Nullable Site walked, boolean needsSite) {
        if (site == null) {
            site = walked;
        }
        if (needsSite) {
            labelFailed |= walked == null;
            labelledRuns = 0;
        } else if (walked != null && !walked.labelled && !labelFailed && labelledRuns < LABELLED_RUNS) {
            labelledRuns++;
        }
    }

    /**
     * Returns true if the next pass is expected to get a label that cannot be seen where it begins: one on the queue, in
     * another command buffer, or inside the pass.
     */
    boolean isLabelledAtSubmit() {
        return labelledRuns == LABELLED_RUNS;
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
