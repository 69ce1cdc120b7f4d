package io.gpupass.naming.sites;

import io.gpupass.naming.stacks.JavaFrame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stack walks of one recording, and what the targets' caches learn from them when it ends. */
final class Walks {
    private record Walk(
            Site site,
            @Nullable Target target,
            long pipeline,
            int order,
            @Nullable Site end) {}

    private final Sites sites;
    private final KeyCounter tally;
    private final Set<Target> doubted;
    private final List<Walk> walks = new ArrayList<>();

    /** {@code tally} counts the recording's passes, and {@code doubted} takes the targets whose cache was wrong. */
    Walks(Sites sites, KeyCounter tally, Set<Target> doubted) {
        this.sites = sites;
        this.tally = tally;
        this.doubted = doubted;
    }

    void clear() {
        walks.clear();
    }

    /**
     * {@code target} is null for a pass that a label names; {@code end} is where the pass ended, if that was walked.
     */
    void add(Site site, @Nullable Target target, long pipeline, int order, @Nullable Site end) {
        walks.add(new Walk(site, target, pipeline, order, end));
    }

    /** Returns the site of the last walk with this target and pipeline, or null if there was none. */
    @Nullable
    Site last(Target target, long pipeline) {
        for (int i = walks.size() - 1; i >= 0; i--) {
            Walk walk = walks.get(i);
            if (walk.target == target && walk.pipeline == pipeline) {
                return walk.site;
            }
        }
        return null;
    }

    /** Writes what the walks have shown into the caches. Call it where the command buffer ends. */
    void learn(long buffer) {
        if (walks.isEmpty()) {
            return;
        }
        // The walk comes before the lock, which all recording threads of the device share.
        List<JavaFrame> atEnd = hasNewSite() ? sites.currentStack() : List.of();
        Set<Target> walked = new HashSet<>();
        synchronized (sites) {
            for (Walk walk : walks) {
                if (walk.site.innerDepth == Site.UNKNOWN_DEPTH) {
                    sites.place(walk.site, atEnd);
                }
                Target target = walk.target;
                if (target != null) {
                    if (walked.add(target)) {
                        target.cache.countRecording(buffer, tally.get(target.serial));
                    }
                    learn(target, walk, buffer);
                }
            }
        }
    }

    private boolean hasNewSite() {
        for (Walk walk : walks) {
            if (walk.site.innerDepth == Site.UNKNOWN_DEPTH) {
                return true;
            }
        }
        return false;
    }

    private void learn(Target target, Walk walk, long buffer) {
        SiteCache cache = target.cache;
        SiteCache.Entry entry = cache.byPipeline.get(walk.pipeline);
        if (entry == null) {
            entry = new SiteCache.Entry(walk.site);
            SiteCache.keep(cache.byPipeline, walk.pipeline, entry);
        } else if (entry.site.provisional) {
            sites.resolve(entry.site, walk.site);
            entry.site = walk.site;
        } else if (!sites.tryMerge(walk.site, entry.site) && !entry.shared) {
            entry.shared = true;
            cache.probation = SiteCache.PROBATION;
            doubted.add(target);
        }
        entry.most = Math.max(entry.most, walk.order + 1);
        if (sites.noteWalk(walk.site, target)) {
            cache.probation = SiteCache.PROBATION;
        }
        Site before = SiteCache.keep(cache.byOrder, SiteCache.key(walk.pipeline, buffer, walk.order), walk.site);
        boolean moved = before != null && !sites.tryMerge(walk.site, before);
        int passes = tally.get(target.keyWith(walk.pipeline));
        if (entry.shared && (moved || cache.countDiffers(walk.pipeline, buffer, passes))) {
            cache.unstable = true;
        }
        SiteCache.keep(cache.counts, SiteCache.key(walk.pipeline, buffer, 0), passes);
        if (walk.end != null) {
            sites.resolve(walk.end, walk.site);
            SiteCache.keep(cache.byEnd, walk.end.serial, walk.site);
        }
    }
}
