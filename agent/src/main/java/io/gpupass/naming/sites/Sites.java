package io.gpupass.naming.sites;

import io.gpupass.stacks.JavaStack;
import io.gpupass.support.LongMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The call sites of one device. Recording threads take its lock only to add one, and no other thread takes it. */
public final class Sites {
    private static final int MAX_SITES = 4096;

    /** Gives the calling thread's stack. */
    final Supplier<JavaStack> walker;

    /** Where the first pass under each path of labels was begun, by the serial of the path. */
    final LongMap<Site> byLabelPath = new LongMap<>();

    final Queue<Site> all = new ConcurrentLinkedQueue<>();

    private final LongMap<Site> byStack = new LongMap<>();
    private final Site other = new Site(this, -1, "", new JavaStack(List.of()), false);
    private final AtomicInteger version = new AtomicInteger();

    public Sites(Supplier<JavaStack> walker) {
        this.walker = walker;
    }

    /** Returns the site that stands for every stack past a limit. */
    public Site other() {
        return other;
    }

    /** Notes that a title may have changed. */
    public void changed() {
        version.incrementAndGet();
    }

    public int version() {
        return version.get();
    }

    /** Walks the calling thread's stack, and returns its site. */
    Site walk(String kind, boolean labelled) {
        JavaStack stack = walker.get();
        long key = LongMap.mix(LongMap.mix(kind.hashCode(), labelled ? 1 : 0), stack.key(Site.countsLines(kind)));
        Site known = byStack.get(key);
        return known != null ? known : add(key, kind, stack, labelled);
    }

    private synchronized Site add(long key, String kind, JavaStack stack, boolean labelled) {
        Site site = byStack.get(key);
        if (site == null && byStack.size() < MAX_SITES) {
            site = new Site(this, byStack.size(), kind, stack, labelled);
            byStack.put(key, site);
            all.add(site);
            changed();
        }
        return site != null ? site : other;
    }
}
