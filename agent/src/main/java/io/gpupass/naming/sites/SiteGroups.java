package io.gpupass.naming.sites;

import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides when several stacks are one pass. {@code init()} and {@code onResize()} may both call the method that records
 * a command buffer, so stacks that agree within that method start as one group. It is split by the frames further out
 * once two of its sites prove to be different passes, as when {@code shadow()} and {@code bloom()} share a method that
 * records and submits. Each site keeps its own name ids, so a split moves the history too.
 *
 * <p>Only the submitting thread uses this object.
 */
public final class SiteGroups {
    /** Two sites are different passes once they have run side by side this often, with short gaps in between. */
    private static final int CLASHES_TO_SPLIT = 3;

    private static final int MAX_FRAMES_BETWEEN_CLASHES = 16;

    /** The sites whose innermost {@code depth} frames agree. */
    static final class Group {
        final Site first;

        /** How many frames its sites all share. A name from further out would be wrong for some of them. */
        volatile int sharedFrames;

        private final int depth;
        private final List<Site> sites = new ArrayList<>(1);
        private boolean split;
        private Site lastSite;
        private @Nullable Target lastTarget;
        private long lastFrame;
        private long lastClashFrame;
        private int clashes;

        Group(Site first, int depth) {
            this.first = first;
            this.depth = depth;
            lastSite = first;
            sharedFrames = first.stack.frames().size();
        }
    }

    private final Sites sites;
    private final LongMap<Group> byInnerFrames = new LongMap<>();

    /** The site of the device's previous pass. */
    private @Nullable Site previous;

    private boolean anyMeasured;

    public SiteGroups(Sites sites) {
        this.sites = sites;
    }

    /** Call this for each pass that is submitted, whatever names it. */
    public void run(@Nullable Site site, Target target, long frame) {
        if (site != null && !site.labelled && !site.isEmpty()) {
            boolean isNew = site.group == null;
            if (isNew) {
                joinFirst(site, target);
            }
            Site last = groupOf(site).lastSite;
            if (site != last && provesDifferent(site, isNew, target, frame)) {
                split(site, last);
            }
            Group group = groupOf(site);
            group.lastSite = site;
            group.lastTarget = target;
            group.lastFrame = frame;
        }
        previous = site;
    }

    /** Returns true if the site is another pass than the one of its group that ran last. */
    private boolean provesDifferent(Site site, boolean isNew, Target target, long frame) {
        Group group = groupOf(site);
        Site last = group.lastSite;
        // A task that runs now on a worker and now on the thread that started it has one stack inside the other.
        int shorter = Math.min(site.stack.frames().size(), last.stack.frames().size());
        if (group.lastTarget == null || site.commonFrames(last) == shorter) {
            return false;
        }
        if (frame != group.lastFrame && (site.measured || last.measured)) {
            return false;
        }
        boolean resized = group.lastTarget.isDestroyed();
        if (isNew && !resized && !hasUsed(group, target)) {
            return true;
        }
        // Where each submit is a frame, two passes never share one, but they keep following each other.
        if (frame == group.lastFrame || (!isNew && !resized && previous == last)) {
            group.clashes = frame - group.lastClashFrame <= MAX_FRAMES_BETWEEN_CLASHES ? group.clashes + 1 : 1;
            group.lastClashFrame = frame;
        }
        return group.clashes >= CLASHES_TO_SPLIT;
    }

    private static boolean hasUsed(Group group, Target target) {
        for (Site site : group.sites) {
            if (site.hasUsed(target) || site == target.site) {
                return true;
            }
        }
        return false;
    }

    private void split(Site one, Site other) {
        while (groupOf(one) == groupOf(other)) {
            Group group = groupOf(one);
            group.split = true;
            for (Site site : group.sites) {
                join(site, group.depth + 1);
            }
        }
    }

    /**
     * Code that a test measures keeps the names that it has in the program's own frames, and in other tests. A helper
     * that several passes share could be any of them, unless its target tells.
     */
    private void joinFirst(Site site, Target target) {
        anyMeasured |= site.measured;
        Set<Group> alike = new HashSet<>();
        Set<Group> onTarget = new HashSet<>();
        for (Site other : anyMeasured ? sites.all : List.<Site>of()) {
            if (other.group != null && (site.measures(other) || other.measures(site))) {
                (other.hasUsed(target) ? onTarget : alike).add(groupOf(other));
            }
        }
        Set<Group> fitting = onTarget.isEmpty() ? alike : onTarget;
        if (fitting.size() == 1) {
            enter(site, fitting.iterator().next(), 1);
        } else {
            join(site, site.innerDepth);
        }
    }

    private void join(Site site, int depth) {
        long key = LongMap.mix(site.kind.hashCode(), site.stack.keyOfInner(depth, Site.countsLines(site.kind)));
        Group group = byInnerFrames.get(key);
        if (group == null) {
            group = new Group(site, depth);
            byInnerFrames.put(key, group);
        }
        if (group.split) {
            join(site, depth + 1);
        } else {
            enter(site, group, depth);
        }
    }

    private void enter(Site site, Group group, int leastShared) {
        group.sites.add(site);
        group.sharedFrames = Math.min(group.sharedFrames, Math.max(leastShared, site.commonFrames(group.first)));
        site.group = group;
        sites.changed();
    }

    private static Group groupOf(Site site) {
        return Objects.requireNonNull(site.group);
    }
}
