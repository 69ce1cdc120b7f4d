package io.gpupass.frames;

import io.gpupass.model.HeapBudget;
import io.gpupass.model.RawFrame;
import org.jspecify.annotations.Nullable;

/**
 * Carries frames from one producer at a time to the timing thread. Neither side waits. It starts small, and the
 * producer allocates a larger one only if frames are huge or the timing thread falls behind.
 */
public final class FrameRing {
    /** 256 KB, which is about 250 frames of 30 passes. */
    private static final int FIRST_WORDS = Integer.highestOneBit(HeapBudget.fit(1 << 15));

    /** 4 MB, which is about 4,000 frames of 30 passes and outlasts the start of the timing thread at any frame rate. */
    private static final int MAX_WORDS = Integer.highestOneBit(HeapBudget.fit(1 << 19));

    /** However large the frames are, the ring may grow until it holds this many. */
    private static final int MIN_FRAMES = 8;

    /** A ring that grew while the timing thread was starting is made small again after this many calm frames. */
    private static final int CALM_FRAMES = 500;

    /** A ring of one size. Once it has a successor, nothing more is written to it. */
    private static final class Segment {
        final long[] words;
        volatile long written;
        volatile long read;
        volatile @Nullable Segment next;

        Segment(int length) {
            words = new long[length];
        }
    }

    private final OpenFrame openFrame = new OpenFrame();
    private Segment writing = new Segment(0);
    private Segment reading = writing;
    private volatile long lost;

    /** The consumer makes this one, so that shrinking allocates nothing on the host's thread. */
    private volatile @Nullable Segment smaller;

    private int calmFrames;

    public OpenFrame openFrame() {
        return openFrame;
    }

    /** Returns false if there is no room. The frame then never arrives, and counts as {@link #lost} unless skipped. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One producer at a time.
    public boolean offer(RawFrame frame) {
        Segment replacement = smaller;
        if (replacement != null) {
            smaller = null;
            writeTo(replacement);
        }
        if (writing.written - writing.read + frame.maxWords() > writing.words.length && !grow(frame.maxWords())) {
            if (frame.fate != RawFrame.Fate.SKIPPED) {
                lost++;
            }
            return false;
        }
        writing.written = frame.write(writing.words, writing.written);
        return true;
    }

    private boolean grow(int frameWords) {
        int length = writing.words.length;
        if (length >= Math.max(MAX_WORDS, MIN_FRAMES * frameWords)) {
            return false;
        }
        Segment larger;
        try {
            larger = new Segment(Math.max(Math.max(FIRST_WORDS, 2 * length), 4 * Integer.highestOneBit(frameWords)));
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
        if (calmFrames < CALM_FRAMES && reading.words.length > FIRST_WORDS) {
            calmFrames = reading.written - reading.read < FIRST_WORDS ? calmFrames + 1 : 0;
            if (calmFrames == CALM_FRAMES) {
                smaller = new Segment(FIRST_WORDS);
            }
        }
    }

    /** Overwrites {@code into} with the next frame. Returns false if there is none. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One consumer.
    public boolean poll(RawFrame into) {
        while (true) {
            // The successor is read first: if there is one, the position that is read next is final.
            Segment next = reading.next;
            if (reading.read != reading.written) {
                shrinkIfCalm();
                reading.read = into.read(reading.words, reading.read);
                return true;
            }
            if (next == null) {
                return false;
            }
            reading = next;
        }
    }

    /** Frames dropped so far because the ring was full. */
    public long lost() {
        return lost;
    }
}
