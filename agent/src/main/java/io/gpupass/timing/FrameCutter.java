package io.gpupass.timing;

import io.gpupass.model.RawFrame;
import io.gpupass.stream.Event;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Cuts frames out of one device's stream. A marker gives a range of submits, and the frame is complete when all of
 * their results have arrived. So a frame that waits for a blocked queue is overtaken by later ones.
 */
public final class FrameCutter {
    /** Hears what has become of each submit. */
    public interface Output {
        /** Comes once for each frame number. The frame holds the passes of these submits. */
        void frame(RawFrame frame, List<SubmitResult> submits);

        void setAside(RawFrame submit);

        /** A frame has had more passes than it has room for. */
        void frameWasFull();

        /** The stream was full, and what it had no room for is lost. */
        void eventsWereLost();
    }

    /** A range of submits that lies after the sequence number {@code after}, and ends at its key in the map. */
    private record Range(long after, Marker marker) {}

    private final FrameJoiner joiner;
    private final Output output;
    private final TreeMap<Long, SubmitResult> arrived = new TreeMap<>();
    private final TreeSet<Long> missing = new TreeSet<>();
    private final TreeMap<Long, Range> incomplete = new TreeMap<>();

    /** Markers whose range is not known yet. The first needs results to tell where its frame ends. */
    private final ArrayDeque<Marker> markers = new ArrayDeque<>();

    // Sequence numbers: the highest that has been heard of, the end of the last range, and the last that may be lost.
    private long known;
    private long cutUntil;
    private long lostUntil;

    private long number;

    /** The frame that is being put together. It stays here if the heap is full meanwhile. */
    private @Nullable RawFrame unfinished;

    public FrameCutter(int room, Output output) {
        joiner = new FrameJoiner(room, output);
        this.output = output;
    }

    public void add(SubmitResult submit) {
        long sequence = submit.sequence;
        if (sequence == SubmitResult.NO_SEQUENCE) {
            joiner.setAside(submit);
        } else if (sequence > lostUntil) {
            expect(sequence - 1);
            if (submit.is(SubmitResult.SET_ASIDE)) {
                joiner.setAside(submit);
            } else {
                keep(submit);
            }
            known = Math.max(known, sequence);
            missing.remove(sequence);
            Long last = sequence <= cutUntil ? incomplete.ceilingKey(sequence) : null;
            if (last != null) {
                handOnIfComplete(last);
            }
            placeMarkers();
        }
    }

    public void add(Marker marker) {
        if (marker.meaning == Marker.Meaning.LOST) {
            output.eventsWereLost();
            giveUpUntil(marker.last);
        } else {
            expect(marker.last);
            markers.addLast(marker);
            placeMarkers();
        }
    }

    /** Call this if adding the event has failed for want of memory. The frames that it may touch count as dropped. */
    public void recoverFrom(Event event) {
        RawFrame frame = unfinished;
        if (frame != null && frame.fate == RawFrame.Fate.SKIPPED) {
            frame.fate = RawFrame.Fate.DROPPED;
            output.frame(frame, List.of());
        }
        unfinished = null;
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
            arrived.clear();
            dropFramesUntil(framesEnded);
        }
        arrived.values().forEach(joiner::setAside);
        arrived.clear();
    }

    /** Someone waits for the frames that have ended, so the first must not wait for the second. */
    public void flush() {
        joiner.flush();
    }

    /** Returns when the oldest submit was made that waits here for its frame, or {@code nowNanos} if none does. */
    public long oldestNanos(long nowNanos) {
        long oldest = nowNanos;
        for (SubmitResult submit : arrived.values()) {
            if (!submit.is(SubmitResult.SKIPPED) && submit.raw.submitNanos - oldest < 0) {
                oldest = submit.raw.submitNanos;
            }
        }
        return oldest;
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
                submit.raw.droppedPasses += before.getValue().raw.droppedPasses;
                submit.raw.calls.add(before.getValue().raw.calls);
                arrived.remove(before.getKey());
            }
        }
        arrived.put(submit.sequence, submit);
    }

    private void giveUpUntil(long last) {
        lostUntil = last;
        known = Math.max(known, last);
        missing.clear();
        while (!incomplete.isEmpty()) {
            handOnIfComplete(incomplete.firstKey());
        }
        placeMarkers();
    }

    private void placeMarkers() {
        while (!markers.isEmpty()) {
            Marker marker = markers.getFirst();
            long last = Math.max(cutUntil, marker.last);
            if (marker.meaning == Marker.Meaning.OLDEST_FRAME) {
                if (!isComplete(cutUntil, last)) {
                    return;
                }
                last = RunAhead.endOfOldestFrame(between(cutUntil, last).values(), last);
            }
            Range range = new Range(cutUntil, marker);
            if (marker.endsFrame()) {
                dropFramesUntil(marker.frame.number - 1);
                number = marker.frame.number;
            }
            boolean complete = isComplete(cutUntil, last);
            if (!complete) {
                incomplete.put(last, range);
            }
            cutUntil = last;
            markers.removeFirst();
            if (complete) {
                handOn(range, last);
            }
        }
    }

    private void dropFramesUntil(long last) {
        while (number < last) {
            RawFrame lost = new RawFrame();
            lost.number = ++number;
            lost.fate = RawFrame.Fate.DROPPED;
            output.frame(lost, List.of());
        }
    }

    private boolean isComplete(long after, long last) {
        Long next = missing.higher(after);
        return next == null || next > last;
    }

    private NavigableMap<Long, SubmitResult> between(long after, long last) {
        return arrived.subMap(after, false, last, true);
    }

    private void handOnIfComplete(Long last) {
        Range range = incomplete.get(last);
        if (range != null && isComplete(range.after, last)) {
            incomplete.remove(last);
            handOn(range, last);
        }
    }

    private void handOn(Range range, long last) {
        unfinished = range.marker.endsFrame() ? range.marker.frame : null;
        NavigableMap<Long, SubmitResult> taken = between(range.after, last);
        List<SubmitResult> submits = new ArrayList<>(taken.values());
        taken.clear();
        if (range.marker.meaning == Marker.Meaning.SET_ASIDE) {
            // These passes were numbered as if they were all in one frame, so their names would mislead.
            submits.forEach(SubmitResult::dropAll);
        }
        if (!range.marker.endsFrame()) {
            submits.forEach(joiner::setAside);
            return;
        }
        joiner.add(range.marker.frame, submits, range.after < lostUntil);
        unfinished = null;
    }
}
