package io.gpupass.opengl;

import io.gpupass.model.Ticks;
import java.util.Arrays;

/**
 * The timestamps of one batch, and which of the intervals between them are work.
 *
 * <p>A driver keeps commands until it is flushed, and the GPU runs dry once it has done them. So a pass is timed in
 * <i>pieces</i>: a stamp, work, and a stamp before the next flush. A piece reaches the GPU whole, and the time between
 * two is idle. If the GPU began a piece before it was all delivered, the time until then is <i>in doubt</i>.
 *
 * <p>Where a driver has no timestamps, each piece is one elapsed query, which the stamp at its end holds.
 */
final class GlStamps {
    /**
     * A timestamp costs the GPU time, so the one that ends a pass also begins the next if that follows within this
     * time. The longer the gap, the likelier it is that the driver has flushed by itself.
     */
    private static final long SHARED_STAMP_NS = 50_000L;

    /** A doubt this long is a stutter of the program's, and as an upper bound it would be of no use. */
    private static final long STUTTER_NS = 10_000_000L;

    private static final int LIKE_HOST_DIVISOR = 4;

    /** What the GPU does in the interval that a stamp ends. */
    enum Stretch {
        IDLE,
        /** Commands that reach the GPU with a flush. */
        WORK,
        /** A read-back, in which the driver waits for the GPU and then copies. */
        READ_BACK,
        /** Work that a software driver does inside the call. */
        IN_CALL
    }

    private static final class Stamp {
        /** It is zero for a stamp that only begins an elapsed query. */
        int query;

        Stretch before = Stretch.IDLE;
        long issuedNanos;

        /** When the first flush came that the agent saw after it, or zero. */
        long flushedNanos;

        /** When the driver ended a wait before the interval's first work, or zero. */
        long waitedUntilNanos;

        /** True if the agent flushed after it, so that the driver would not do so inside a piece. */
        boolean isCut;

        long tick;

        /** Where it lies once the idle intervals are taken out of its pass. */
        long placedTick;
    }

    /** How much of the pass that is being placed is in doubt. */
    private long doubtNs;

    private final GlQueries queries;
    private final GlState state;
    private final GlDevice device;
    private final GlClock clock;
    private Stamp[] stamps = new Stamp[0];
    private int count;

    /** The stamps from this index on have had no flush. */
    private int unflushed;

    /** The index of the stamp that had a flush to itself, just after the first cut, or zero. */
    private int loneStamp;

    private Stretch open = Stretch.IDLE;
    private long waitedUntilNanos;
    private int elapsedQuery;

    GlStamps(GlQueries queries, GlState state, GlDevice device) {
        this.queries = queries;
        this.state = state;
        this.device = device;
        clock = device.clock;
    }

    int count() {
        return count;
    }

    /** True if work has followed the last stamp. */
    boolean isInPiece() {
        return open != Stretch.IDLE;
    }

    /** Returns the stamp at which a pass or a part begins. */
    int begin() {
        boolean shared = unflushed < count && System.nanoTime() - stamps[count - 1].issuedNanos < SHARED_STAMP_NS;
        return shared && !isInPiece() ? count - 1 : stamp();
    }

    /** The host is about to give the GPU work, which begins a piece unless one is open. */
    void work(Stretch kind) {
        if (isInPiece()) {
            return;
        }
        if (unflushed == count) {
            stamp();
        }
        if (!clock.hasTimestamps) {
            elapsedQuery = queries.beginElapsed();
        }
        if (kind == Stretch.IN_CALL) {
            flush();
        } else if (kind == Stretch.READ_BACK) {
            flushed();
        }
        open = kind;
    }

    /** Ends the open piece, and returns the last stamp. */
    int end() {
        return isInPiece() ? stamp() : count - 1;
    }

    /** The driver has kept the piece's first work waiting until now. */
    void waitedUntil(long nanos) {
        waitedUntilNanos = nanos;
    }

    /** Flushes after a piece. The first time, a stamp follows in a flush of its own, to show the gap that one leaves. */
    void cut() {
        flush();
        stamps[count - 1].isCut = !isInPiece() && device.showsArrivals();
        if (stamps[count - 1].isCut && loneStamp == 0) {
            loneStamp = stamp();
            flush();
        }
    }

    private void flush() {
        if (device.isLlvmpipe) {
            // Its work is taken to begin at the flush, so with mesa_glthread that thread must have come this far.
            queries.awaitDriver();
        }
        flushed();
        state.driver.flush();
    }

    /** The host is about to make a call that flushes. */
    void flushed() {
        long nanos = System.nanoTime();
        for (; unflushed < count; unflushed++) {
            stamps[unflushed].flushedNanos = nanos;
        }
    }

    /** If the last query of a target is available, so are all before it. */
    boolean areAvailable() {
        int last = count - 1;
        while (last >= 0 && stamps[last].query == 0) {
            last--;
        }
        return last < 0 || state.driver.isAvailable(stamps[last].query);
    }

    /** Fetches the ticks, and returns the last, which is the {@code earlierTick} of the context's next batch. */
    long read(long earlierTick) {
        if (!clock.hasTimestamps) {
            return readElapsed(earlierTick);
        }
        long lastEnd = earlierTick;
        for (int i = 0; i < count; i++) {
            Stamp stamp = stamps[i];
            long tick = state.driver.result(stamp.query);
            // A context's timestamps are taken in order, so an older one is stale. A tick of zero drops its pass.
            stamp.tick = clock.validBits == Long.SIZE && tick < earlierTick ? 0 : tick;
            if (device.isLlvmpipe && stamp.before == Stretch.IDLE && stamp.flushedNanos != 0) {
                // It draws tile by tile from the flush on, and a stamp keeps the time at which the last tile reached
                // it.
                stamp.tick = Math.min(stamp.tick, Math.max(clock.tickAt(stamp.flushedNanos), lastEnd + 1));
            }
            lastEnd = stamp.before == Stretch.IDLE ? lastEnd : stamp.tick;
        }
        return stamps[count - 1].tick;
    }

    /** True if the GPU was still at the batch before, which ended at this tick, when the last stamp was issued. */
    boolean gpuWasBehind(long earlierTick) {
        return clock.isKnown && earlierTick != 0 && ticksUntil(earlierTick, stamps[count - 1].issuedNanos) <= 0;
    }

    /** Tells when the GPU began the piece after each cut. */
    void describe(GlCuts cuts) {
        Stamp firstCut = stamps[Math.max(0, loneStamp - 1)];
        cuts.begin(between(firstCut, stamps[loneStamp]), stamps[loneStamp].issuedNanos - firstCut.issuedNanos);
        Stamp last = stamps[count - 1];
        Stamp beginBefore = stamps[0];
        Stamp cut = null;
        for (int i = 1; i < count; i++) {
            Stamp begin = stamps[i - 1];
            if (cut != null && stamps[i].before != Stretch.IDLE && begin.tick != 0) {
                cuts.add(
                        between(cut, begin),
                        between(beginBefore, begin),
                        sinceFlush(begin, begin),
                        sinceFlush(last, begin));
                beginBefore = begin;
                cut = null;
            }
            cut = stamps[i].isCut ? stamps[i] : cut;
        }
    }

    /**
     * Takes the idle intervals out of a pass, except for {@code gapNs} after each cut. It keeps its begin, and its other
     * stamps move up. Returns how much of it is in doubt.
     */
    long place(int begin, int end, long gapNs) {
        doubtNs = 0;
        boolean valid = Ticks.mask(stamps[begin].tick, clock.validBits) != 0;
        stamps[begin].placedTick = stamps[begin].tick;
        for (int i = begin + 1; i <= end; i++) {
            long lengthNs = between(stamps[i - 1], stamps[i]);
            valid &= Ticks.mask(stamps[i].tick, clock.validBits) != 0
                    && (lengthNs >= 0 || stamps[i].before == Stretch.IDLE);
            long keptNs = stamps[i - 1].isCut ? clamp(gapNs, lengthNs) : workNs(stamps[i - 1], stamps[i], lengthNs);
            stamps[i].placedTick = valid ? stamps[i - 1].placedTick + keptNs : 0;
        }
        return doubtNs;
    }

    long placedTick(int stamp) {
        return stamps[stamp].placedTick;
    }

    /** Empties it, and gives its queries back. */
    void clear() {
        open = Stretch.IDLE;
        unflushed = 0;
        loneStamp = 0;
        waitedUntilNanos = 0;
        queries.giveBack(elapsedQuery);
        elapsedQuery = 0;
        while (count > 0) {
            queries.giveBack(stamps[--count].query);
        }
    }

    /** A piece cannot begin before it is issued, nor before the one before it has ended. */
    private long readElapsed(long earlierTick) {
        long tick = earlierTick;
        for (int i = 0; i < count; i++) {
            Stamp stamp = stamps[i];
            tick = stamp.query != 0
                    ? tick + state.driver.result(stamp.query)
                    : Math.max(tick, clock.tickAt(stamp.issuedNanos));
            stamp.tick = tick;
        }
        // A result that is far too long drops its frame, and must not push all later ones into the future.
        return Math.min(tick, clock.tickAt(System.nanoTime()));
    }

    private long workNs(Stamp begin, Stamp end, long lengthNs) {
        if (end.before == Stretch.IDLE || end.before == Stretch.IN_CALL) {
            return end.before == Stretch.IDLE ? 0 : lengthNs;
        }
        if (!clock.isKnown) {
            // Without a clock, all that shows a GPU that waits is that it takes just as long as the program.
            long hostNs = end.issuedNanos - begin.issuedNanos;
            doubtNs += Math.abs(lengthNs - hostNs) < hostNs / LIKE_HOST_DIVISOR ? Math.min(lengthNs, hostNs) : 0;
            return lengthNs;
        }
        long beginTick = begin.tick;
        long waitNs = end.waitedUntilNanos == 0 ? 0 : clamp(ticksUntil(beginTick, end.waitedUntilNanos), lengthNs);
        // A stamp that was taken before the flush was delivered by the driver, at some time after it was issued.
        boolean awaitedFlush = end.flushedNanos != 0 && ticksUntil(end.tick, end.flushedNanos) <= 0;
        long deliveredNanos = awaitedFlush ? end.flushedNanos : end.issuedNanos;
        long earlyNs = Math.max(0, clamp(ticksUntil(beginTick, deliveredNanos), lengthNs) - waitNs);
        if (device.isLlvmpipe) {
            // It may take a begin stamp at once, but starts to draw only at the flush.
            return lengthNs - waitNs - earlyNs;
        }
        if (earlyNs >= STUTTER_NS && end.before == Stretch.WORK) {
            device.say(GlCause.STUTTER);
            return lengthNs - waitNs - earlyNs;
        }
        doubtNs += earlyNs > clock.toleranceNs() ? earlyNs : 0;
        return lengthNs - waitNs;
    }

    private long between(Stamp from, Stamp to) {
        return Ticks.between(from.tick, to.tick, clock.validBits);
    }

    /** Returns how long after the flush of one stamp the GPU took another. */
    private long sinceFlush(Stamp flushed, Stamp taken) {
        return flushed.flushedNanos == 0 ? 0 : -ticksUntil(taken.tick, flushed.flushedNanos);
    }

    private long ticksUntil(long tick, long nanos) {
        return Ticks.between(tick, clock.tickAt(nanos), clock.validBits);
    }

    private static long clamp(long ns, long maxNs) {
        return Math.max(0, Math.min(ns, maxNs));
    }

    private int stamp() {
        if (count == stamps.length) {
            stamps = Arrays.copyOf(stamps, 2 * count + 16);
            Arrays.setAll(stamps, at -> at < count ? stamps[at] : new Stamp());
        }
        Stamp stamp = stamps[count++];
        queries.endElapsed();
        stamp.query = clock.hasTimestamps ? queries.stamp() : elapsedQuery;
        elapsedQuery = 0;
        stamp.before = open;
        stamp.issuedNanos = System.nanoTime();
        stamp.flushedNanos = 0;
        stamp.isCut = false;
        stamp.waitedUntilNanos = waitedUntilNanos;
        waitedUntilNanos = 0;
        open = Stretch.IDLE;
        // On llvmpipe only a stamp that a flush follows waits for all tiles.
        if (stamp.before == Stretch.READ_BACK || (device.isLlvmpipe && stamp.before != Stretch.IDLE)) {
            flush();
        }
        return count - 1;
    }
}
