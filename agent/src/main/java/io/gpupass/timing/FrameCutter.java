package io.gpupass.timing;

import io.gpupass.stream.Event;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Cuts frames out of one device's stream. A marker gives a range of submits, and the frame is complete when all of
 * their results have arrived. So a frame that waits for a blocked queue is overtaken by later ones.
 */
public final class FrameCutter {
    /** Hears what has become of each submit. */
    public interface Output {
        /** Comes once for each frame number. */
        void frame(RawFrame frame);

        void setAside(SubmitResult submit);

        /** The frame that comes next has had more passes and parts than there is room for: this many in all. */
        void frameWasFull(long passesAndParts);

        /** The stream was full, and what it had no room for is lost. */
        void eventsWereLost();
    }

    /** The submits with a sequence number above {@code after} and up to {@code last}. */
    private record Range(long after, long last, Marker marker) {}

    private final FrameJoiner joiner;
    private final Output output;
    private final TreeMap<Long, SubmitResult> arrived = new TreeMap<>();
    private final TreeSet<Long> missing = new TreeSet<>();

    /** The ranges that await results, by their last sequence number. */
    private final TreeMap<Long, Range> incomplete = new TreeMap<>();

    /** Markers whose range is not known yet. The first needs results to tell where its frame ends. */
    private final ArrayDeque<Marker> markers = new ArrayDeque<>();

    // Sequence numbers: the highest that has been heard of, the end of the last range, and the last that may be lost.
    private long known;
    private long cutUntil;
    private long lostUntil;
    private long number;

    public FrameCutter(int room, Output output) {
        joiner = new FrameJoiner(room, output);
        this.output = output;
    }

    public void add(Event event) {
        if (event instanceof SubmitResult submit) {
            addResult(submit);
        } else if (event instanceof Marker marker && marker.meaning == Marker.Meaning.LOST) {
            output.eventsWereLost();
            giveUpUntil(marker.last);
        } else if (event instanceof Marker marker) {
            expect(marker.last);
            markers.addLast(marker);
        }
        placeMarkers();
    }

    private void addResult(SubmitResult submit) {
        long sequence = submit.sequence;
        if (submit.is(SubmitResult.SET_ASIDE) || sequence == SubmitResult.NO_SEQUENCE) {
            joiner.setAside(submit);
        } else if (sequence > lostUntil) {
            keep(submit);
        }
        expect(sequence);
        missing.remove(sequence);
        Map.Entry<Long, Range> range = incomplete.ceilingEntry(sequence);
        if (range != null && isComplete(range.getValue().after, range.getKey())) {
            handOn(range.getValue());
        }
    }

    /** Call this if adding the event has failed for want of memory. The frames that it may touch count as dropped. */
    public void recoverFrom(Event event) {
        joiner.recover();
        giveUpUntil(Math.max(known, event instanceof SubmitResult submit ? submit.sequence : 0));
    }

    /** No more events will come. What no frame end has followed is set aside, unless a frame's marker was lost. */
    public void finish(long framesEnded) {
        if (!missing.isEmpty()) {
            giveUpUntil(known);
        }
        joiner.flush();
        if (number < framesEnded) {
            output.eventsWereLost();
            dropFramesUntil(framesEnded);
        } else {
            arrived.values().forEach(joiner::setAside);
        }
        arrived.clear();
    }

    /** Someone waits for the frames that have ended, so the first must not wait for the second. */
    public void flush() {
        joiner.flush();
    }

    /** Returns when the oldest submit was made that waits here for its frame, or {@code nowNanos} if none does. */
    public long oldestNanos(long nowNanos) {
        return arrived.values().stream()
                .filter(submit -> !submit.is(SubmitResult.SKIPPED))
                .mapToLong(submit -> submit.submitNanos)
                .reduce(nowNanos, (oldest, nanos) -> nanos - oldest < 0 ? nanos : oldest);
    }

    private void expect(long last) {
        for (; known < last; known++) {
            missing.add(known + 1);
        }
    }

    /** Submits that are only counted are joined, so that a frame that never ends takes bounded memory. */
    private void keep(SubmitResult submit) {
        if (submit.is(SubmitResult.OVERFLOW)) {
            submit.dropAll();
            Map.Entry<Long, SubmitResult> before = arrived.lowerEntry(submit.sequence);
            if (before != null && before.getKey() > cutUntil && before.getValue().flags == submit.flags) {
                submit.droppedPasses += before.getValue().droppedPasses;
                submit.calls.add(before.getValue().calls);
                arrived.remove(before.getKey());
            }
        }
        arrived.put(submit.sequence, submit);
    }

    private void giveUpUntil(long last) {
        lostUntil = last;
        known = Math.max(known, last);
        missing.clear();
        List.copyOf(incomplete.values()).forEach(this::handOn);
        placeMarkers();
    }

    private void placeMarkers() {
        while (!markers.isEmpty()) {
            Marker marker = markers.getFirst();
            long last = Math.max(cutUntil, marker.last);
            boolean complete = isComplete(cutUntil, last);
            if (marker.meaning == Marker.Meaning.OLDEST_FRAME) {
                if (!complete) {
                    return;
                }
                last = RunAhead.endOfOldestFrame(between(cutUntil, last), last);
            }
            if (marker.endsFrame()) {
                dropFramesUntil(marker.number - 1);
                number = marker.number;
            }
            Range range = new Range(cutUntil, last, marker);
            if (!complete) {
                incomplete.put(last, range);
            }
            cutUntil = last;
            markers.removeFirst();
            if (complete) {
                handOn(range);
            }
        }
    }

    private void dropFramesUntil(long last) {
        while (number < last) {
            output.frame(RawFrame.of(++number));
        }
    }

    private boolean isComplete(long after, long last) {
        Long next = missing.higher(after);
        return next == null || next > last;
    }

    private Collection<SubmitResult> between(long after, long last) {
        return arrived.subMap(after, false, last, true).values();
    }

    private void handOn(Range range) {
        Collection<SubmitResult> submits = between(range.after, range.last);
        incomplete.remove(range.last, range);
        joiner.take(range.marker, submits, range.after >= lostUntil);
    }
}
