package io.gpupass.naming.sites;

import io.gpupass.support.LongMap;
import org.jspecify.annotations.Nullable;

/** What stack walks have shown about one target. Read without a lock, written under {@link Sites}' lock. */
public final class SiteCache {
    /** How many recordings are walked before a target's call sites are trusted. */
    public static final int PROBATION = 8;

    private static final int MAX_BUFFERS = 1024;
    private static final int MAX_CACHED = 4096;

    /** The passes with one first pipeline. */
    static final class Entry {
        volatile Site site;

        /** Several sites begin them, and only their order in a command buffer tells which. */
        volatile boolean shared;

        /** The most that one recording has had. */
        volatile int most = 1;

        Entry(Site site) {
            this.site = site;
        }
    }

    final LongMap<Entry> byPipeline = new LongMap<>();

    /** By pipeline, command buffer and order. */
    final LongMap<Site> byOrder = new LongMap<>();

    /** By pipeline and command buffer: how many passes it had. */
    final LongMap<Integer> counts = new LongMap<>();

    /** The command buffers in which the target has been walked. */
    final LongMap<Boolean> buffers = new LongMap<>();

    /** By the serial of the site where the pass ends. */
    final LongMap<Site> byEnd = new LongMap<>();

    volatile int probation = PROBATION;

    /** The most passes that one recording has had. */
    volatile int most;

    /** Whether {@link #buffers} has stopped growing. */
    volatile boolean buffersFull;

    /** The order has been seen to change, so every pass is walked. */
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

    /** A recording in which the target was walked has ended. */
    void countRecording(long buffer, int passes) {
        probation = passes > most ? PROBATION : Math.max(0, probation - 1);
        most = Math.max(most, passes);
        if (!buffersFull) {
            buffers.put(buffer, true);
            buffersFull = buffers.size() >= MAX_BUFFERS;
        }
    }

    boolean countDiffers(long pipeline, long buffer, int passes) {
        Integer before = counts.get(key(pipeline, buffer, 0));
        return before != null && before != passes;
    }
}
