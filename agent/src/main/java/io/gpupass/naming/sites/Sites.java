package io.gpupass.naming.sites;

import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.stacks.JavaFrame;
import io.gpupass.support.LongMap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The call sites of one device, and the decision when two of them are one pass.
 *
 * <p>A program that records its buffers again after a resize reaches the same code by another way. So two stacks that
 * differ only outside the recording method are merged when the later takes the place of the earlier. They are parted
 * again if they then keep taking turns.
 *
 * <p>Recording threads share this object's lock. No stack is walked under it, and a submit never takes it.
 */
public final class Sites {
    /** Merged sites are parted once they have taken turns, or run in the same frame, this many times. */
    static final int CLASHES_OF_DISTINCT_PASSES = 3;

    private static final int MAX_SITES = 4096;

    private final Supplier<List<JavaFrame>> stack;
    private final LongMap<Site> byStack = new LongMap<>();
    private final LongMap<Site> byLabelPath = new LongMap<>();
    private final List<Site> all = new ArrayList<>();
    private final Site other = new Site(-1, "", List.of(), true);
    private final AtomicInteger version = new AtomicInteger();

    /** {@code stack} gives the calling thread's frames, innermost first. */
    public Sites(Supplier<List<JavaFrame>> stack) {
        this.stack = stack;
    }

    /** Returns the site that stands for every stack past the limit. */
    public Site other() {
        return other;
    }

    public synchronized List<Site> snapshot() {
        return List.copyOf(all);
    }

    /** Notes that a title may have changed. */
    public void changed() {
        version.incrementAndGet();
    }

    public int version() {
        return version.get();
    }

    List<JavaFrame> currentStack() {
        return stack.get();
    }

    /** Walks the calling thread's stack, and returns its site. */
    Site walk(String kind, boolean provisional) {
        List<JavaFrame> frames = currentStack();
        long hash = Site.hash(kind, frames, provisional);
        Site known = byStack.get(hash);
        return known != null ? known : add(hash, kind, frames, provisional);
    }

    private synchronized Site add(long hash, String kind, List<JavaFrame> frames, boolean provisional) {
        Site site = byStack.get(hash);
        if (site == null) {
            if (all.size() >= MAX_SITES) {
                return other;
            }
            site = new Site(all.size(), kind, frames, provisional);
            byStack.put(hash, site);
            all.add(site);
            changed();
        }
        return site;
    }

    /** Returns where the first pass under these labels was begun, or null if there has been none. */
    @Nullable
    Site firstUnder(LabelPath path) {
        return byLabelPath.get(path.serial());
    }

    void noteFirstUnder(LabelPath path, Site site) {
        byLabelPath.put(path.serial(), site);
    }

    /**
     * Finds the recording method of a new site: the frame where its stack parts from the one that ended the command
     * buffer. Then merges the site into an earlier one whose target has been destroyed, if there is one that fits.
     */
    synchronized void place(Site site, List<JavaFrame> atEnd) {
        int inner = site.frames.size();
        for (int i = atEnd.size() - 1; i >= 0 && inner > 1 && atEnd.get(i).equals(site.frames.get(inner - 1)); i--) {
            inner--;
        }
        site.innerDepth = inner;
        for (Site earlier : all) {
            Target target = earlier.lastWalked.lastTarget;
            if (target != null && target.isDestroyed() && earlier.mergedInto == null && tryMerge(site, earlier)) {
                return;
            }
        }
    }

    /** Merges two sites if they can be one pass. Returns true if they are in one group afterwards. */
    synchronized boolean tryMerge(Site site, Site earlier) {
        Site first = site.canonical();
        Site second = earlier.canonical();
        if (first == second) {
            return true;
        }
        Site older = first.serial < second.serial ? first : second;
        Site newer = older == first ? second : first;
        boolean wasParted = older.dissolved || older.mergedInto != null || newer.mergedInto != null;
        if (wasParted || !older.sharesInnerFrames(newer) || hasRival(older, newer)) {
            return false;
        }
        newer.mergedInto = older;
        changed();
        return true;
    }

    /**
     * Returns true if a third pass resembles {@code older} at least as much as {@code newer} does. The outer frames
     * then tell passes apart in this program, as they do when each pass has a command buffer of its own.
     */
    private boolean hasRival(Site older, Site newer) {
        for (Site rival : all) {
            boolean distinct = rival != older && rival != newer && !rival.provisional && rival.canonical() == rival;
            if (distinct && rival.sharesInnerFrames(older) && older.commonFrames(newer) <= older.commonFrames(rival)) {
                return true;
            }
        }
        return false;
    }

    /** Notes a walk. Returns true if the site has come back after another of its group had taken its place. */
    synchronized boolean noteWalk(Site site, Target target) {
        Site group = site.canonical();
        Target before = group.lastWalked.lastTarget;
        boolean comeback = site.lastTarget != null && !site.differsOnlyInThread(group.lastWalked);
        if (before != null && before.isDestroyed()) {
            // A resize explains this change of places.
            group.comebacks = 0;
        } else if (comeback && ++group.comebacks >= CLASHES_OF_DISTINCT_PASSES) {
            dissolve(group);
        }
        site.canonical().lastWalked = site;
        site.lastTarget = target;
        return comeback;
    }

    /** Parts the sites of a group for good. */
    void dissolve(Site group) {
        if (!group.dissolved) {
            group.dissolved = true;
            changed();
        }
    }

    /** Merges a site that was captured at the end of a pass into the one where that pass is now known to begin. */
    synchronized void resolve(Site provisional, Site site) {
        if (provisional.mergedInto == null && provisional != other && site != other) {
            provisional.mergedInto = site;
            changed();
        }
    }
}
