package io.gpupass.opengl;

import io.gpupass.frames.PendingSubmit;
import io.gpupass.model.PassKind;
import io.gpupass.stream.RawPasses;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes whose results are read together, which is usually all that one context draws in a frame. It is to OpenGL what
 * a submit is to Vulkan. The objects are reused.
 */
final class GlBatch {
    /** The clocks are not compared more exactly than this, so a smaller doubt is none. Nor is a twentieth of a pass. */
    private static final long MIN_DOUBT_NS = 20_000L;

    private static final int MIN_DOUBT_DIVISOR = 20;

    final GlStamps stamps;
    PendingSubmit submit;

    /** When it began, how many frames had ended by then, and after how many draws the agent was flushing. */
    long beganNanos;

    long framesBefore;
    int drawsPerFlush;
    long draws;

    /** Once it has been read: true if a render pass may hold time in which the GPU waited. */
    boolean inDoubt;

    /** True if a disjoint event has made its times undefined. */
    boolean isSpoiled;

    private final GlQueries queries;
    private final List<TimedWork> work = new ArrayList<>();
    private int size;

    GlBatch(GlQueries queries, GlStamps stamps, PendingSubmit submit) {
        this.queries = queries;
        this.stamps = stamps;
        this.submit = submit;
    }

    int size() {
        return size;
    }

    TimedWork get(int index) {
        return work.get(index);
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
        added.commands = 0;
        added.width = 0;
        added.height = 0;
        added.hasCounters = false;
        added.counted = false;
        return added;
    }

    boolean isAvailable(GlDriver driver) {
        if (!stamps.areAvailable()) {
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

    /** Adds each pass to the submit, followed by its parts and then by its samples. The stamps have been read. */
    void readInto(RawPasses raw, GlDriver driver, int queue, GlDevice device) {
        inDoubt = false;
        for (int first = 0, next; first < size; first = next) {
            TimedWork pass = work.get(first);
            stamps.place(pass.begin, pass.end);
            noteDoubt(raw, add(raw, pass, driver, queue, device), device);
            for (next = first + 1; next < size && work.get(next).role != TimedWork.Role.PASS; next++) {
                if (work.get(next).role == TimedWork.Role.PART) {
                    add(raw, work.get(next), driver, queue, device);
                }
            }
            for (int i = first; i < next; i++) {
                TimedWork sample = work.get(i);
                if (sample.role == TimedWork.Role.SAMPLE) {
                    setTicks(raw, raw.addDraw(sample.id, sample.amount, sample.counts, sample.sizes), sample);
                }
            }
        }
    }

    /** Empties it, and gives its queries back. */
    void clear() {
        stamps.clear();
        while (size > 0) {
            TimedWork done = work.get(--size);
            for (int i = 0; done.hasCounters && i < done.counters.length; i++) {
                queries.giveBack(done.counters[i]);
            }
        }
    }

    private void noteDoubt(RawPasses raw, int pass, GlDevice device) {
        long lengthNs = raw.endTick(pass) - raw.beginTick(pass);
        if (stamps.doubtNs > Math.max(MIN_DOUBT_NS, lengthNs / MIN_DOUBT_DIVISOR)) {
            raw.setDoubt(pass, stamps.doubtNs);
            inDoubt |= raw.kind(pass) == PassKind.RENDER;
            device.say(GlCause.UPPER_BOUND);
        }
    }

    private int add(RawPasses raw, TimedWork timed, GlDriver driver, int queue, GlDevice device) {
        int entry = raw.add(timed.id, timed.kind, queue, device.clock.validBits, timed.role == TimedWork.Role.PART);
        setTicks(raw, entry, timed);
        raw.setWorkgroups(entry, timed.amount);
        raw.setCommands(entry, timed.commands, timed.width, timed.height);
        for (int i = 0; timed.counted && i < timed.counters.length; i++) {
            raw.setStatistic(entry, i, driver.result(timed.counters[i]));
        }
        return entry;
    }

    private void setTicks(RawPasses raw, int entry, TimedWork timed) {
        raw.setTicks(entry, stamps.placedTick(timed.begin), stamps.placedTick(timed.end));
    }
}
