package io.gpupass.stream;

import io.gpupass.model.HeapBudget;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries events from one writer at a time to the timing thread, in a chain of arrays. Neither side waits. The reader
 * gives each array back, so the writer allocates one only if events have grown or the timing thread falls behind.
 */
public final class EventStream {
    /** 8 MB, which is about 5,000 frames of 30 passes and outlasts the start of the timing thread at any frame rate. */
    private static final int MAX_WORDS = HeapBudget.fit(1 << 20);

    /** However large the events are, this many chunks may await the reader. */
    private static final int MIN_CHUNKS = 8;

    private static final int SPARE_AT_START = 3;
    private static final int MAX_SPARE = 16;

    // The first word of an event tells its kind.
    private static final int SUBMIT = 0;
    private static final int MARKER = 1;

    /** Holds whole events. Once it has a successor, nothing more is written to it. */
    private static final class Chunk {
        final long[] words;

        /** The length of all chunks before it. */
        long position;

        volatile int written;
        volatile @Nullable Chunk next;

        Chunk(int length) {
            words = new long[length];
        }
    }

    private final Queue<Chunk> spare = new ConcurrentLinkedQueue<>();

    /** It begins at 64 KB, which is about 40 frames of 30 passes, and grows with the largest event. */
    private int chunkWords = HeapBudget.fit(1 << 13);

    private Chunk writing = new Chunk(chunkWords);
    private volatile Chunk reading = writing;
    private int read;
    private final Words writer = new Words(true);
    private final Words reader = new Words(false);

    public EventStream() {
        while (spare.size() < SPARE_AT_START) {
            spare.add(new Chunk(chunkWords));
        }
    }

    /** Returns false if there is no room. The event then never arrives. */
    public boolean offer(Event event) {
        int size = 1 + event.maxWords();
        if (writing.written + size > writing.words.length && !addChunk(size)) {
            return false;
        }
        writer.array = writing.words;
        writer.at = writing.written;
        writer.pass(event instanceof Marker ? MARKER : SUBMIT);
        event.pass(writer);
        writing.written = writer.at;
        return true;
    }

    private boolean addChunk(int eventWords) {
        chunkWords = Math.max(chunkWords, 2 * Integer.highestOneBit(eventWords));
        if (writing.position - reading.position >= Math.max(MAX_WORDS, MIN_CHUNKS * chunkWords)) {
            return false;
        }
        Chunk next = spare.poll();
        try {
            next = next != null && next.words.length == chunkWords ? next : new Chunk(chunkWords);
        } catch (OutOfMemoryError heapIsFull) {
            return false;
        }
        next.position = writing.position + writing.words.length;
        next.written = 0;
        next.next = null;
        writing.next = next;
        writing = next;
        return true;
    }

    /** Returns the next event, or null if there is none. If the heap is full, the event stays in the stream. */
    public @Nullable Event poll() {
        return poll(kind -> kind == Event.Kind.MARKER ? new Marker() : new SubmitResult());
    }

    /** Does the same for a reader that has objects of its own to fill. */
    public @Nullable Event poll(Function<Event.Kind, Event> empty) {
        while (true) {
            Chunk chunk = reading;
            // The successor is read first: if there is one, the length that is read next is final.
            Chunk next = chunk.next;
            if (read < chunk.written) {
                reader.array = chunk.words;
                reader.at = read;
                Event event = empty.apply(reader.pass(0) == MARKER ? Event.Kind.MARKER : Event.Kind.SUBMIT);
                event.pass(reader);
                read = reader.at;
                return event;
            } else if (next == null) {
                return null;
            }
            reading = next;
            read = 0;
            if (spare.size() < MAX_SPARE) {
                spare.add(chunk);
            }
        }
    }
}
