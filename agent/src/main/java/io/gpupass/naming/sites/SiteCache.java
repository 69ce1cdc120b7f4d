package io.gpupass.naming.sites;

import io.gpupass.support.LongMap;
import org.jspecify.annotations.Nullable;

/** What stack walks have shown about one target. Recording threads read it without a lock. */
public final class SiteCache {
    /** How many recordings are walked before a target's call sites are trusted. */
    public static final int PROBATION = 8;

    private static final int MAX_BUFFERS = 1024;
    private static final int MAX_CACHED = 4096;

    /** What is known of the target's passes that begin with one pipeline. */
    static final class Entry {
        volatile Site site;

        /** True if several sites begin such passes, so that only the order in a command buffer tells them apart. */
        volatile boolean shared;

        /** The largest number of such passes in one recording. */
        volatile int most = 1;

        Entry(Site site) {
            this.site = site;
        }
    }

    final LongMap<Entry> byPipeline = new LongMap<>();

    /** The sites of shared entries, by pipeline, command buffer and order in that buffer. */
    final LongMap<Site> byOrder = new LongMap<>();

    /** How many passes with a given pipeline a command buffer had when it was last walked. */
    final LongMap<Integer> counts = new LongMap<>();

    /** The command buffers in which the target has been walked. */
    final LongMap<Boolean> buffers = new LongMap<>();

    /** Where a pass begins, by the serial of the site where it ends. */
    final LongMap<Site> byEnd = new LongMap<>();

    /** How many more recordings are walked. */
    volatile int probation = PROBATION;

    /** The largest number of passes on the target in one recording. */
    volatile int most;

    /** True once {@link #buffers} has stopped growing. */
    volatile boolean buffersFull;

    /** True once the order of passes has been seen to change. Every pass is walked from then on. */
    volatile boolean unstable;

    static long key(long pipeline, long buffer, int order) {
        return LongMap.mix(LongMap.mix(pipeline, buffer), order);
    }

    /** Puts into one of the maps above, which starts afresh when it is full. */
    static <V> @Nullable V keep(LongMap<V> map, long key, V value) {
        if (map.size() >= MAX_CACHED) {
            map.removeIf(any -> true);
        }
        return map.put(key, value);
    }

    /** Notes the end of a recording in which the target was walked. */
    void countRecording(long buffer, int passes) {
        probation = passes > most ? PROBATION : Math.max(0, probation - 1);
        most = Math.max(most, passes);
        if (!buffersFull) {
            buffers.put(buffer, true);
            buffersFull = buffers.size() >= MAX_BUFFERS;
        }
    }

    /** Returns true if the buffer had another number of such passes when it was last walked. */
    boolean countDiffers(long pipeline, long buffer, int passes) {
        Integer before = counts.get(key(pipeline, buffer, 0));
        return before != null && before != passes;
    }
}
