package io.gpupass.opengl;

import io.gpupass.frames.PendingSubmit;
import io.gpupass.model.PassKind;
import io.gpupass.naming.Names;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import io.gpupass.stream.RawPasses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes whose results are read together, which is usually all that one context draws in a frame. It is to OpenGL what
 * a submit is to Vulkan. The objects are reused.
 *
 * <p>It writes its passes straight into the submit's results. Until they are read, an entry has the indexes of its
 * stamps in place of its ticks, and the names of its queries in place of its statistics.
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

    /** False if its passes are only counted: timing is paused, or the frame is dropped. */
    boolean isTimed;

    /** True if a disjoint event has made its times undefined. */
    boolean isSpoiled;

    private final GlQueue queue;

    // The names are made of these: a path for each pass or part, and a target and a site for each pass.
    private final ArrayDeque<LabelPath> paths = new ArrayDeque<>();
    private final List<Target> targets = new ArrayList<>();
    private final List<@Nullable Site> sites = new ArrayList<>();

    GlBatch(GlQueue queue, PendingSubmit submit) {
        this.queue = queue;
        this.submit = submit;
        stamps = new GlStamps(queue.queries, queue.state, queue.device);
    }

    /** Returns the entry of a new pass. */
    int addPass(PassKind kind, Target target, @Nullable Site site) {
        targets.add(target);
        sites.add(site);
        int entry = submit.results().add(0, kind, queue.index, queue.device.clock.validBits, false);
        submit.results().setTicks(entry, stamps.begin(), 0);
        return entry;
    }

    /** Ends the latest pass. Its parts are added afterwards. */
    void endPass(int entry, LabelPath path) {
        paths.add(path);
        submit.results().setTicks(entry, submit.results().beginTick(entry), stamps.end());
    }

    void addPart(LabelPath path, int beginStamp, int endStamp) {
        paths.add(path);
        int entry = submit.results().add(0, PassKind.RENDER, queue.index, queue.device.clock.validBits, true);
        submit.results().setTicks(entry, beginStamp, endStamp);
    }

    /** Gives an id to each pass and part. All of them have ended, and the caller holds the lock of the names. */
    void name(Names names, long serial) {
        RawPasses raw = submit.results();
        for (int entry = 0, pass = 0; entry < raw.size(); entry++) {
            if (!raw.isPart(entry)) {
                raw.setLabel(entry, names.ofPassOrReturn(paths.remove(), targets.get(pass), sites.get(pass++), serial));
            } else if (!raw.isDraw(entry)) {
                raw.setLabel(entry, names.ofPart(paths.remove()));
            }
        }
    }

    boolean isAvailable() {
        RawPasses raw = submit.results();
        int last = raw.size() - 1;
        while (last >= 0 && !raw.hasStatistics(last)) {
            last--;
        }
        boolean available = stamps.areAvailable();
        for (int i = 0; available && last >= 0 && i < RawPasses.STATISTICS; i++) {
            available = queue.state.driver.isAvailable((int) raw.statistic(last, i));
        }
        return available;
    }

    /** Puts the results in place, once the stamps have been read. Returns true if the GPU may have waited in a render pass. */
    boolean read(GlPacing pacing) {
        stamps.describe(pacing.cuts);
        submit.noteDriverLag(pacing.cuts.lagNs());
        RawPasses raw = submit.resultsAt(System.nanoTime());
        boolean inDoubt = false;
        for (int entry = 0; entry < raw.size(); entry++) {
            int begin = (int) raw.beginTick(entry);
            int end = (int) raw.endTick(entry);
            long doubtNs = raw.isPart(entry) ? 0 : stamps.place(begin, end, pacing.gapNs(drawsPerFlush));
            raw.setTicks(entry, stamps.placedTick(begin), stamps.placedTick(end));
            if (doubtNs > Math.max(MIN_DOUBT_NS, (raw.endTick(entry) - raw.beginTick(entry)) / MIN_DOUBT_DIVISOR)) {
                raw.setDoubt(entry, doubtNs);
                inDoubt |= raw.kind(entry) == PassKind.RENDER;
                queue.device.say(GlCause.UPPER_BOUND);
            }
        }
        return inDoubt;
    }

    /** Gives its queries back. If it {@code wasRead}, the statistics are fetched first, and otherwise its passes are dropped. */
    void finish(boolean wasRead) {
        RawPasses raw = submit.results();
        for (int entry = 0; entry < raw.size(); entry++) {
            for (int i = 0; raw.hasStatistics(entry) && i < RawPasses.STATISTICS; i++) {
                int query = (int) raw.statistic(entry, i);
                raw.setStatistic(entry, i, wasRead ? queue.state.driver.result(query) : 0);
                queue.queries.giveBack(query);
            }
        }
        raw.truncate(wasRead ? raw.size() : 0);
        stamps.clear();
        paths.clear();
        targets.clear();
        sites.clear();
    }
}
