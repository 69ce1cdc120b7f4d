package io.gpupass.naming;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the call sites of one command buffer's passes, from the cache where it can and by a stack walk where it must.
 * What the walks show is learnt when the buffer ends. docs/naming.md has the key, and the case that it cannot see.
 */
public final class SiteFinder {
    /** A target's further passes in one recording are taken to come from the sites already seen. */
    private static final int MAX_WALKS_OF_TARGET = 256;

    private static final int MAX_BUFFERS_OF_TARGET = 1024;
    private static final int MAX_CACHED = 4096;

    private record Walk(
            Site site,
            @Nullable Target target,
            long pipeline,
            int order,
            @Nullable Site end) {}

    /** Passes whose sites went by their order. */
    private static final class Guess {
        @Nullable
        Target target;

        long pipeline;
    }

    private final Sites sites;
    private final Targets targets;
    private final Tally tally = new Tally();
    private final List<Walk> walks = new ArrayList<>();
    private final List<Guess> guesses = new ArrayList<>();
    private final Set<Target> doubted = new HashSet<>();
    private int guessCount;
    private long buffer;

    public SiteFinder(Sites sites, Targets targets) {
        this.sites = sites;
        this.targets = targets;
    }

    public void beginBuffer(long handle) {
        buffer = handle;
        tally.clear();
        walks.clear();
        doubted.clear();
        guessCount = 0;
    }

    /** For a pass that a label names: one walk for each path, to report where it was begun. */
    public Site under(LabelPath path, String kind) {
        Site site = path.site;
        if (site == null) {
            site = sites.walk(kind, false);
            path.site = site;
            walks.add(new Walk(site, null, 0, 0, null));
        }
        return site;
    }

    /** Call where the pass begins. Returns its site if the stack had to be walked. */
    public @Nullable Site atBegin(Target target) {
        SiteCache cache = target.cache;
        int order = tally.add(target.serial, 1);
        boolean learning =
                cache.probation > 0 || order >= cache.most || (!cache.buffersFull && cache.buffers.get(buffer) == null);
        return cache.unstable || (learning && order < MAX_WALKS_OF_TARGET) ? sites.walk(target.kind, false) : null;
    }

    /** Call where the pass ends, with the first pipeline that it used and what {@link #atBegin} returned. */
    public Site atEnd(Target target, long pipelineHandle, @Nullable Site walked) {
        SiteCache cache = target.cache;
        long pipeline = targets.pipelineSerial(pipelineHandle);
        SiteCache.Entry entry = cache.byPipeline.get(pipeline);
        int order = tally.add(LongMap.mix(target.serial, pipeline), 1);
        if (entry != null && order >= entry.most) {
            // The newcomer may be the pass before, which went by the cache. A loop is taken to have grown.
            if (entry.most == 1) {
                doubted.add(target);
            }
            entry.most = order + 1;
            cache.probation = SiteCache.PROBATION;
        }
        if (walked != null) {
            boolean isNew = entry == null && target.kind.equals(Target.RENDER);
            walks.add(new Walk(walked, target, pipeline, order, isNew ? sites.walk(target.kind, true) : null));
            return walked;
        }
        if (entry != null && !entry.shared) {
            return entry.site;
        }
        if (entry == null) {
            Site before = tally.get(target.serial) > MAX_WALKS_OF_TARGET ? lastWalked(target, pipeline) : null;
            return before != null ? before : walkLate(target, pipeline, order);
        }
        Site byOrder = cache.byOrder.get(orderKey(pipeline, order));
        if (byOrder == null) {
            return walkLate(target, pipeline, order);
        }
        if (order == 0) {
            guessed(target, pipeline);
        }
        return byOrder;
    }

    /** Learns from the walks. Returns whether {@link #doubts} has anything to say. */
    public boolean endBuffer() {
        for (int i = 0; i < guessCount; i++) {
            Target target = guesses.get(i).target;
            if (target != null && countChanged(target, guesses.get(i).pipeline)) {
                target.cache.unstable = true;
                doubted.add(target);
            }
        }
        if (!walks.isEmpty()) {
            learn();
        }
        return !doubted.isEmpty();
    }

    /** Whether the sites that this recording took from the target's cache may have been another pass's. */
    public boolean doubts(Target target) {
        return doubted.contains(target);
    }

    private @Nullable Site lastWalked(Target target, long pipeline) {
        for (int i = walks.size() - 1; i >= 0; i--) {
            Walk walk = walks.get(i);
            if (walk.target == target && walk.pipeline == pipeline) {
                return walk.site;
            }
        }
        return null;
    }

    /** The cache has failed, and a render pass has left the place where it began. */
    private Site walkLate(Target target, long pipeline, int order) {
        if (!target.kind.equals(Target.RENDER)) {
            Site site = sites.walk(target.kind, false);
            walks.add(new Walk(site, target, pipeline, order, null));
            return site;
        }
        Site end = sites.walk(target.kind, true);
        Site known = target.cache.byEnd.get(end.serial);
        Site site = known != null ? known : end;
        synchronized (sites) {
            target.cache.probation = SiteCache.PROBATION;
            // A pass that runs seldom may never meet the probation, and must not be walked each time.
            if (target.cache.byPipeline.get(pipeline) == null) {
                keep(target.cache.byPipeline, pipeline, new SiteCache.Entry(site));
            }
        }
        return site;
    }

    private void guessed(Target target, long pipeline) {
        if (guessCount == guesses.size()) {
            guesses.add(new Guess());
        }
        Guess guess = guesses.get(guessCount++);
        guess.target = target;
        guess.pipeline = pipeline;
    }

    private void learn() {
        List<JavaFrame> atEnd = null;
        Set<Target> walked = new HashSet<>();
        synchronized (sites) {
            for (Walk walk : walks) {
                if (walk.site.innerDepth < 0) {
                    atEnd = atEnd == null ? sites.frames() : atEnd;
                    sites.settle(walk.site, atEnd);
                }
                Target target = walk.target;
                if (target != null) {
                    if (walked.add(target)) {
                        countRecording(target);
                    }
                    learn(target, walk);
                }
            }
        }
    }

    private void countRecording(Target target) {
        SiteCache cache = target.cache;
        int passes = tally.get(target.serial);
        cache.probation = passes > cache.most ? SiteCache.PROBATION : Math.max(0, cache.probation - 1);
        cache.most = Math.max(cache.most, passes);
        if (!cache.buffersFull) {
            cache.buffers.put(buffer, true);
            cache.buffersFull = cache.buffers.size() >= MAX_BUFFERS_OF_TARGET;
        }
    }

    private void learn(Target target, Walk walk) {
        SiteCache cache = target.cache;
        SiteCache.Entry entry = cache.byPipeline.get(walk.pipeline);
        if (entry == null) {
            entry = new SiteCache.Entry(walk.site);
            keep(cache.byPipeline, walk.pipeline, entry);
        } else if (entry.site.provisional) {
            sites.resolve(entry.site, walk.site);
            entry.site = walk.site;
        } else if (!sites.replaces(walk.site, entry.site) && !entry.shared) {
            entry.shared = true;
            cache.probation = SiteCache.PROBATION;
            doubted.add(target);
        }
        entry.most = Math.max(entry.most, walk.order + 1);
        if (sites.walked(walk.site, target)) {
            cache.probation = SiteCache.PROBATION;
        }
        Site before = keep(cache.byOrder, orderKey(walk.pipeline, walk.order), walk.site);
        boolean moved = before != null && !sites.replaces(walk.site, before);
        if (entry.shared && (moved || countChanged(target, walk.pipeline))) {
            cache.unstable = true;
        }
        keep(cache.counts, orderKey(walk.pipeline, 0), tally.get(LongMap.mix(target.serial, walk.pipeline)));
        if (walk.end != null) {
            sites.resolve(walk.end, walk.site);
            keep(cache.byEnd, walk.end.serial, walk.site);
        }
    }

    private boolean countChanged(Target target, long pipeline) {
        Integer before = target.cache.counts.get(orderKey(pipeline, 0));
        return before != null && before != tally.get(LongMap.mix(target.serial, pipeline));
    }

    private long orderKey(long pipeline, int order) {
        return LongMap.mix(LongMap.mix(pipeline, buffer), order);
    }

    private static <V> @Nullable V keep(LongMap<V> cache, long key, V value) {
        if (cache.size() >= MAX_CACHED) {
            cache.removeIf(any -> true);
        }
        return cache.put(key, value);
    }
}
