package io.gpupass.opengl;

import io.gpupass.frames.PendingSubmit;
import io.gpupass.model.PassKind;
import io.gpupass.model.RawFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Passes whose results are read together, which is usually all of a frame. It is to OpenGL what a submit is to Vulkan.
 * The objects are reused.
 */
final class GlBatch {
    /**
     * A timestamp costs the GPU time, so the one that ends a pass also begins the next if that follows within this
     * time. After a longer gap the GPU may have been idle, which is not the next pass's doing.
     */
    private static final long SHARED_STAMP_NS = 50_000L;

    private final GlQueries queries;
    private final GlTiles tiles;
    private final List<TimedWork> work = new ArrayList<>();
    private int size;
    private int[] stamps = new int[0];
    private long[] ticks = new long[0];
    private long[] flushTicks = new long[0];
    private int stampCount;
    private boolean workedSinceStamp;
    private long stampNanos;
    private PendingSubmit submit;

    GlBatch(GlQueries queries, GlTiles tiles, PendingSubmit submit) {
        this.tiles = tiles;
        this.queries = queries;
        this.submit = submit;
    }

    PendingSubmit submit() {
        return submit;
    }

    void reopen(PendingSubmit newSubmit) {
        submit = newSubmit;
    }

    int size() {
        return size;
    }

    TimedWork get(int index) {
        return work.get(index);
    }

    int stampCount() {
        return stampCount;
    }

    TimedWork add(TimedWork.Role role, PassKind kind, int begin) {
        if (size == work.size()) {
            work.add(new TimedWork());
        }
        TimedWork added = work.get(size++);
        added.role = role;
        added.kind = kind;
        added.begin = begin;
        added.end = begin;
        added.amount = 0;
        added.hasCounters = false;
        added.counted = false;
        return added;
    }

    /** The host is about to give the GPU work, so the last timestamp is out of date. */
    void noteWork() {
        workedSinceStamp = true;
    }

    int stampBegin() {
        return stampCount > 0 && System.nanoTime() - stampNanos < SHARED_STAMP_NS ? stampEnd() : stamp();
    }

    int stampEnd() {
        return workedSinceStamp ? stamp() : stampCount - 1;
    }

    int stamp() {
        stamps = GlQueries.withRoom(stamps, stampCount);
        flushTicks = flushTicks.length < stamps.length ? Arrays.copyOf(flushTicks, stamps.length) : flushTicks;
        stamps[stampCount] = queries.stamp();
        flushTicks[stampCount] = workedSinceStamp ? tiles.flush() : 0;
        stampNanos = System.nanoTime();
        workedSinceStamp = false;
        return stampCount++;
    }

    void flushTiles() {
        if (flushTicks[stampCount - 1] == 0) {
            flushTicks[stampCount - 1] = tiles.flush();
        }
    }

    /** If the last query of a target is available, so are all before it. */
    boolean isAvailable(GlDriver driver) {
        if (stampCount > 0 && !driver.isAvailable(stamps[stampCount - 1])) {
            return false;
        }
        int last = size - 1;
        while (last >= 0 && !work.get(last).counted) {
            last--;
        }
        for (int i = 0; last >= 0 && i < Gl.STATISTICS.length; i++) {
            if (!driver.isAvailable(work.get(last).counters[i])) {
                return false;
            }
        }
        return true;
    }

    /**
     * Adds each pass to its frame, followed by its parts and then by its samples. Returns the last tick, which is the
     * {@code earlierTick} of the next batch.
     */
    long read(GlDriver driver, int validBits, long earlierTick) {
        ticks = ticks.length < stampCount ? new long[stamps.length] : ticks;
        for (int i = 0; i < stampCount; i++) {
            // A context's timestamps are taken in order, so an older one is stale. A tick of zero drops its pass.
            long tick = driver.result(stamps[i]);
            ticks[i] = validBits == Long.SIZE && tick < earlierTick ? 0 : tick;
        }
        tiles.correct(ticks, flushTicks, stampCount);
        RawFrame raw = submit.resultsAt(System.nanoTime());
        for (int pass = 0, next; pass < size; pass = next) {
            next = pass;
            do {
                add(raw, work.get(next++), driver, validBits);
            } while (next < size && work.get(next).role != TimedWork.Role.PASS);
            for (int i = pass; i < next; i++) {
                TimedWork sample = work.get(i);
                if (sample.role == TimedWork.Role.SAMPLE) {
                    raw.setTicks(raw.addDraw(sample.id, sample.amount), ticks[sample.begin], ticks[sample.end]);
                }
            }
        }
        return ticks[stampCount - 1];
    }

    /** Empties it, and gives its queries back. */
    void clear() {
        workedSinceStamp = false;
        while (stampCount > 0) {
            queries.giveBack(stamps[--stampCount]);
        }
        while (size > 0) {
            TimedWork done = work.get(--size);
            for (int i = 0; done.hasCounters && i < done.counters.length; i++) {
                queries.giveBack(done.counters[i]);
            }
        }
    }

    private void add(RawFrame raw, TimedWork timed, GlDriver driver, int validBits) {
        if (timed.role == TimedWork.Role.PASS || timed.role == TimedWork.Role.PART) {
            int entry = raw.add(timed.id, timed.kind, 0, validBits, timed.role == TimedWork.Role.PART);
            raw.setTicks(entry, ticks[timed.begin], ticks[timed.end]);
            raw.setWorkgroups(entry, timed.amount);
            for (int i = 0; timed.counted && i < timed.counters.length; i++) {
                raw.setStatistic(entry, i, driver.result(timed.counters[i]));
            }
        }
    }
}
