package io.gpupass.naming.sites;

import io.gpupass.naming.Names;
import io.gpupass.naming.stacks.JavaFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Interns stacks, and decides when two are one pass.
 *
 * <p>A program that records its buffers again after a resize reaches the same code by another way. So stacks that
 * differ only outside the recording method are one pass when the later takes the earlier's place, unless the two then
 * keep taking turns.
 */
public final class Sites {
    static final int COMEBACKS_OF_DISTINCT_PASSES = 3;

    private final Supplier<List<JavaFrame>> stack;
    private final Map<List<String>, Site> byStack = new HashMap<>();
    private final List<Site> all = new ArrayList<>();

    /** Stands for every stack past the limit. */
    public final Site other = new Site(-1, "", List.of(), true);

    private volatile int version;

    public Sites(Supplier<List<JavaFrame>> stack) {
        this.stack = stack;
    }

    List<JavaFrame> frames() {
        return stack.get();
    }

    Site walk(String kind, boolean provisional) {
        List<JavaFrame> frames = frames();
        return intern(Site.keys(kind, frames), kind, frames, provisional);
    }

    private synchronized Site intern(List<String> key, String kind, List<JavaFrame> frames, boolean provisional) {
        if (provisional) {
            key.add("end");
        }
        Site site = byStack.get(key);
        if (site == null) {
            if (all.size() >= Names.MAX_NAMES) {
                return other;
            }
            site = new Site(all.size(), kind, frames, provisional);
            byStack.put(key, site);
            all.add(site);
            changed();
        }
        return site;
    }

    /** Places a new site, given the stack at the end of its command buffer. */
    synchronized void settle(Site site, List<JavaFrame> atEnd) {
        int inner = site.frames.size();
        for (int i = atEnd.size() - 1; i >= 0 && inner > 1 && atEnd.get(i).equals(site.frames.get(inner - 1)); i--) {
            inner--;
        }
        site.innerDepth = inner;
        for (Site earlier : all) {
            Target target = earlier.lastWalked.lastTarget;
            if (target != null && target.isDestroyed() && earlier.sameAs == null && replaces(site, earlier)) {
                return;
            }
        }
    }

    /** Takes {@code site} for {@code earlier} if it may be, and says whether they are one now. */
    synchronized boolean replaces(Site site, Site earlier) {
        Site first = site.canonical();
        Site second = earlier.canonical();
        if (first == second) {
            return true;
        }
        Site older = first.serial < second.serial ? first : second;
        Site newer = older == first ? second : first;
        if (older.dissolved || older.sameAs != null || newer.sameAs != null || !older.sharesInnerFrames(newer)) {
            return false;
        }
        for (Site rival : all) {
            // Where outer frames already tell passes apart, as with one submit for each, they must agree that far.
            boolean distinct = rival != older && rival != newer && !rival.provisional && rival.canonical() == rival;
            if (distinct && rival.sharesInnerFrames(older) && older.commonFrames(newer) <= older.commonFrames(rival)) {
                return false;
            }
        }
        newer.sameAs = older;
        changed();
        return true;
    }

    /** Notes a walk, and says whether it was a comeback: then the target needs watching for longer. */
    synchronized boolean walked(Site site, @Nullable Target target) {
        Site group = site.canonical();
        Target before = group.lastWalked.lastTarget;
        boolean comeback =
                group.lastWalked != site && site.lastTarget != null && !site.differsOnlyInThread(group.lastWalked);
        if (before != null && before.isDestroyed()) {
            group.comebacks = 0;
        } else if (comeback && ++group.comebacks >= COMEBACKS_OF_DISTINCT_PASSES) {
            dissolve(group);
        }
        site.canonical().lastWalked = site;
        site.lastTarget = target;
        return comeback;
    }

    public synchronized void dissolve(Site group) {
        if (!group.dissolved) {
            group.dissolved = true;
            changed();
        }
    }

    /** The pass that {@code provisional} stood in for has been seen to begin. */
    synchronized void resolve(Site provisional, Site site) {
        if (provisional.sameAs == null && provisional != other && site != other) {
            provisional.sameAs = site;
            changed();
        }
    }

    public synchronized List<Site> snapshot() {
        return List.copyOf(all);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
    public synchronized void changed() {
        version++;
    }

    public int version() {
        return version;
    }
}
