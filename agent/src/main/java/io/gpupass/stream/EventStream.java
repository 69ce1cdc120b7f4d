package io.gpupass.stream;

import io.gpupass.model.HeapBudget;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A ring buffer that carries events from one writer at a time to the timing thread. Neither side waits. It starts
 * small, and the writer allocates a larger one only if events are huge or the timing thread falls behind.
 */
@SuppressWarnings({"EnumOrdinal", "NonAtomicVolatileUpdate"}) // Each position has one thread that changes it.
public final class EventStream {
    /** 256 KB, which is about 200 frames of 30 passes. */
    private static final int FIRST_WORDS = Integer.highestOneBit(HeapBudget.fit(1 << 15));

    /** 4 MB, which is about 3,500 frames of 30 passes and outlasts the start of the timing thread at any frame rate. */
    private static final int MAX_WORDS = Integer.highestOneBit(HeapBudget.fit(1 << 19));

    /** However large the events are, the ring may grow until it holds this many. */
    private static final int MIN_EVENTS = 8;

    /** A ring that grew while the timing thread was starting is made small again after this many calm events. */
    private static final int CALM_EVENTS = 1_000;

    /** Stands where an event would not have fitted before the end of the array. It begins at index 0 instead. */
    private static final long WRAP = -1;

    private static final Event.Kind[] KINDS = Event.Kind.values();

    /** A ring of one size. Once it has a successor, nothing more is written to it. */
    private static final class Segment {
        final long[] words;
        volatile long written;
        volatile long read;
        volatile @Nullable Segment next;

        Segment(int length) {
            words = new long[length];
        }

        int index(long position) {
            return (int) position & (words.length - 1);
        }

        /** Returns the words that must be skipped, so that an event of this size lies in one piece. */
        int padding(int size) {
            int left = words.length - index(written);
            return left < size ? left : 0;
        }
    }

    private Segment writing = new Segment(1);
    private Segment reading = writing;

    /** The reader makes this one, so that shrinking allocates nothing on the host's thread. */
    private volatile @Nullable Segment smaller;

    private int calmEvents;

    /** Returns false if there is no room. The event then never arrives. */
    public boolean offer(Event event) {
        Segment replacement = smaller;
        if (replacement != null) {
            smaller = null;
            writeTo(replacement);
        }
        int size = 1 + event.maxWords();
        if (writing.written - writing.read + writing.padding(size) + size > writing.words.length && !grow(size)) {
            return false;
        }
        Segment segment = writing;
        segment.words[segment.index(segment.written)] = WRAP;
        long position = segment.written + segment.padding(size);
        int at = segment.index(position);
        segment.words[at] = event.kind().ordinal();
        segment.written = position + event.write(segment.words, at + 1) - at;
        return true;
    }

    /** Returns the next event, or null if there is none. If the heap is full, the event stays in the stream. */
    public @Nullable Event poll() {
        return poll(Event.Kind::create);
    }

    /** The same for a reader that has objects of its own to fill. */
    public @Nullable Event poll(Function<Event.Kind, Event> empty) {
        while (true) {
            // The successor is read first: if there is one, the position that is read next is final.
            Segment next = reading.next;
            if (reading.read != reading.written) {
                shrinkIfCalm();
                return take(reading, empty);
            }
            if (next == null) {
                return null;
            }
            reading = next;
        }
    }

    private static Event take(Segment segment, Function<Event.Kind, Event> empty) {
        long position = segment.read;
        if (segment.words[segment.index(position)] == WRAP) {
            position += segment.words.length - segment.index(position);
        }
        int at = segment.index(position);
        Event event = empty.apply(KINDS[(int) segment.words[at]]);
        segment.read = position + event.read(segment.words, at + 1) - at;
        return event;
    }

    private boolean grow(int eventWords) {
        int length = writing.words.length;
        if (length >= Math.max(MAX_WORDS, MIN_EVENTS * eventWords)) {
            return false;
        }
        Segment larger;
        try {
            larger = new Segment(Math.max(Math.max(FIRST_WORDS, 2 * length), 4 * Integer.highestOneBit(eventWords)));
        } catch (OutOfMemoryError heapIsFull) {
            return false;
        }
        writeTo(larger);
        return true;
    }

    private void writeTo(Segment next) {
        writing.next = next;
        writing = next;
    }

    /** This happens once only, so that a ring that has to grow a second time then stays large. */
    private void shrinkIfCalm() {
        if (calmEvents < CALM_EVENTS && reading.words.length > FIRST_WORDS) {
            calmEvents = reading.written - reading.read < FIRST_WORDS ? calmEvents + 1 : 0;
            if (calmEvents == CALM_EVENTS) {
                smaller = new Segment(FIRST_WORDS);
            }
        }
    }
}
