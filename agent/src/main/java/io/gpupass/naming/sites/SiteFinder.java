package io.gpupass.naming.sites;

import io.gpupass.naming.labels.LabelPath;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the call sites of one command buffer's passes. It walks the stack for each pass that has no other name. */
public final class SiteFinder {
    /** The stack walks for the dispatches and transfers of one recording. Render passes are limited by the queries. */
    public static final int MAX_COMMAND_WALKS = 1_024;

    private final Sites sites;

    /** The sites of this recording whose {@link Site#innerDepth} is not known yet. */
    private final List<Site> newSites = new ArrayList<>(0);

    private int commandWalks;
    private boolean recordedAgain;
    private String lastObjectName = "";

    public SiteFinder(Sites sites) {
        this.sites = sites;
    }

    /** {@code isRecordedAgain} says that this recording is not expected to be submitted frame after frame. */
    public void beginBuffer(boolean isRecordedAgain) {
        recordedAgain = isRecordedAgain;
        commandWalks = 0;
        lastObjectName = "";
        newSites.clear();
    }

    /**
     * Call this where a render pass begins, and before a dispatch or transfer. {@code path} holds the labels and rules
     * that are known to be open. Returns null if the pass is expected to get its name in another way.
     */
    public @Nullable Site find(Target target, LabelPath path) {
        if (!path.isEmpty()) {
            return firstUnder(path, target);
        }
        String objectName = target.name();
        // A dispatch that is merged into the one before is never submitted by itself, so its target gets no site.
        boolean siteKnown = target.site != null || (!target.isRenderPass() && objectName.equals(lastObjectName));
        lastObjectName = objectName;
        if (objectName.isEmpty() ? recordedAgain && target.isLabelledAtSubmit() : siteKnown) {
            return null;
        }
        if (!target.isRenderPass() && commandWalks++ >= MAX_COMMAND_WALKS) {
            return sites.other();
        }
        Site site = sites.walk(target.kind, false);
        if (site.innerDepth == 0 && !site.isEmpty() && !newSites.contains(site)) {
            newSites.add(site);
        }
        return site;
    }

    /**
     * Finds the method that records the buffer: the frame where a pass's stack parts from the one that ends it.
     *
     * @param measured true if a measurement has ended it, which in OpenGL is where the measured action returns
     */
    public void endBuffer(boolean measured) {
        if (newSites.isEmpty()) {
            return;
        }
        JavaStack atEnd = sites.walker.get();
        for (Site site : newSites) {
            List<JavaFrame> frames = site.stack.frames();
            int depth = Math.max(1, frames.size() - site.stack.sharedCallers(atEnd, true));
            // Each test has a lambda of its own around the same code.
            boolean isWrapped =
                    measured && depth > 1 && frames.get(depth - 1).method().contains("lambda");
            site.measured = measured;
            site.innerDepth = isWrapped ? depth - 1 : depth;
        }
        newSites.clear();
    }

    /** The site of a labelled pass is only shown beside its name, so one walk for each path is enough. */
    private Site firstUnder(LabelPath path, Target target) {
        Site site = sites.byLabelPath.get(path.serial());
        if (site == null) {
            site = sites.walk(target.kind, true);
            sites.byLabelPath.put(path.serial(), site);
        }
        return site;
    }
}
