package io.gpupass.naming.sites;

import io.gpupass.naming.labels.LabelPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the call sites of one command buffer's passes, from the cache where it can and by a stack walk where it must.
 * docs/reference.md says what the cache goes by, and which changes it cannot see.
 */
public final class SiteFinder {
    /**
     * After this many passes on one target in one recording, the rest are taken to come from the sites already seen.
     */
    private static final int MAX_WALKS_OF_TARGET = 256;

    /** Stands for passes whose sites were looked up by their order. Their count is checked at the end of the buffer. */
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

    /** Returns the site of a pass that labels name. It is only reported, so one walk for each path is enough. */
    public Site under(LabelPath path, String kind) {
        Site site = sites.firstUnder(path);
        if (site == null) {
            site = sites.walk(kind, false);
            sites.noteFirstUnder(path, site);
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
            // There are more such passes than ever. If there was just one, the new pass may have run first and been
            // given the cached site. If there were several, they are taken for a loop that has grown.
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

    /** Learns from the walks. Returns true if the recording {@link #doubts} any target. */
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

    /** Returns true if a site that this recording took from the target's cache may belong to another pass. */
    public boolean doubts(Target target) {
        return doubted.contains(target);
    }

    /**
     * Walks the stack for a pass that turned out not to be in the cache. A render pass is at its end by now, so the
     * stack where it began is gone, and the one where it ends has to stand in.
     */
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
            // A pass that runs seldom may miss the next recordings, which are walked. Cache what is known now.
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
