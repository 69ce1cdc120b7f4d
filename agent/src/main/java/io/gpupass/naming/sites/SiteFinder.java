package io.gpupass.naming.sites;

import io.gpupass.naming.labels.LabelPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the call sites of one command buffer's passes, from the cache where it can and by a stack walk where it must.
 * docs/naming.md has the key, and the case that it cannot see.
 */
public final class SiteFinder {
    /** A target's further passes in one recording are taken to come from the sites already seen. */
    private static final int MAX_WALKS_OF_TARGET = 256;

    /** Passes whose sites went by their order. */
    private static final class Guess {
        @Nullable
        Target target;

        long pipeline;
    }

    private final Sites sites;
    private final Targets targets;
    private final KeyCounter tally = new KeyCounter();
    private final Walks walks;
    private final List<Guess> guesses = new ArrayList<>();
    private final Set<Target> doubted = new HashSet<>();
    private int guessCount;
    private long buffer;

    public SiteFinder(Sites sites, Targets targets) {
        this.sites = sites;
        this.targets = targets;
        walks = new Walks(sites, tally, doubted);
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
            walks.add(site, null, 0, 0, null);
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
        int order = tally.add(target.keyWith(pipeline), 1);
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
            walks.add(walked, target, pipeline, order, isNew ? sites.walk(target.kind, true) : null);
            return walked;
        }
        if (entry != null && !entry.shared) {
            return entry.site;
        }
        if (entry == null) {
            Site before = tally.get(target.serial) > MAX_WALKS_OF_TARGET ? walks.last(target, pipeline) : null;
            return before != null ? before : walkLate(target, pipeline, order);
        }
        Site byOrder = cache.byOrder.get(SiteCache.key(pipeline, buffer, order));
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
            long pipeline = guesses.get(i).pipeline;
            if (target != null && target.cache.countDiffers(pipeline, buffer, tally.get(target.keyWith(pipeline)))) {
                target.cache.unstable = true;
                doubted.add(target);
            }
        }
        walks.learn(buffer);
        return !doubted.isEmpty();
    }

    /** Whether the sites that this recording took from the target's cache may have been another pass's. */
    public boolean doubts(Target target) {
        return doubted.contains(target);
    }

    /** The cache has failed, and a render pass has left the place where it began. */
    private Site walkLate(Target target, long pipeline, int order) {
        if (!target.kind.equals(Target.RENDER)) {
            Site site = sites.walk(target.kind, false);
            walks.add(site, target, pipeline, order, null);
            return site;
        }
        Site end = sites.walk(target.kind, true);
        Site known = target.cache.byEnd.get(end.serial);
        Site site = known != null ? known : end;
        synchronized (sites) {
            target.cache.probation = SiteCache.PROBATION;
            // A pass that runs seldom may never meet the probation, and must not be walked each time.
            if (target.cache.byPipeline.get(pipeline) == null) {
                SiteCache.keep(target.cache.byPipeline, pipeline, new SiteCache.Entry(site));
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
}
