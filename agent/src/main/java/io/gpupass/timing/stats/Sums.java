package io.gpupass.timing.stats;

import io.gpupass.model.Frame;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sum of frames, which any thread can turn into a report without a lock.
 *
 * <p>Copying a {@link Tally} for every frame would cost too much. So this holds a tally that is never changed again,
 * and a short list of the frames that came after it. Whoever wants the figures adds that list to a copy of the tally.
 */
final class Sums {
    /** The list is added to a new tally once it has this many passes, plus one for each name that must be copied. */
    private static final int MAX_LISTED_PASSES = 512;

    private record Link(Frame frame, @Nullable Link before) {}

    private final Tally base;
    private final @Nullable Link listed;
    private final int listedPasses;
    private final long droppedFrames;
    private final long lastFrame;

    /** Takes over {@code base}, which the caller must not change afterwards. */
    Sums(Tally base, long lastFrame) {
        this(base, null, 0, 0, lastFrame);
    }

    private Sums(Tally base, @Nullable Link listed, int listedPasses, long droppedFrames, long lastFrame) {
        this.base = base;
        this.listed = listed;
        this.listedPasses = listedPasses;
        this.droppedFrames = droppedFrames;
        this.lastFrame = lastFrame;
    }

    /** Returns these sums with one more frame, or with {@code dropped} more dropped frames. */
    Sums plus(long number, @Nullable Frame frame, long dropped, NameGroups names) {
        long last = Math.max(lastFrame, number);
        Link link = frame == null ? listed : new Link(frame, listed);
        int passes = listedPasses + (frame == null ? 0 : frame.passes().size());
        Sums more = new Sums(base, link, passes, droppedFrames + dropped, last);
        return passes < MAX_LISTED_PASSES + base.names() ? more : new Sums(more.toTally(names), last);
    }

    /** The highest frame number that was added. */
    long lastFrame() {
        return lastFrame;
    }

    /** Returns a new tally of everything, which belongs to the caller. */
    Tally toTally(NameGroups names) {
        Deque<Frame> oldestFirst = new ArrayDeque<>();
        for (Link link = listed; link != null; link = link.before) {
            oldestFirst.push(link.frame);
        }
        Tally tally = base.copy(names);
        for (Frame frame : oldestFirst) {
            tally.add(frame);
        }
        tally.addDroppedFrames(droppedFrames);
        return tally;
    }
}
