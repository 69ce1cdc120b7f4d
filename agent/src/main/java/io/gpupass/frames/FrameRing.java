package io.gpupass.frames;

import io.gpupass.model.RawFrame;

/** Carries frames from one producer at a time to the timing thread. Bounded; neither side waits or allocates. */
public final class FrameRing {
    /** 4 MB: about 4,000 frames of 30 passes, which outlasts the start of the timing thread at any frame rate. */
    private static final int MIN_WORDS = 1 << 19;

    private static final int MIN_FULL_FRAMES = 8;

    private final int capacity;
    private volatile long[] ring = new long[0];
    private volatile long written;
    private volatile long read;
    private volatile long lost;

    public FrameRing(int maxEntries) {
        capacity = Math.max(MIN_WORDS, Integer.highestOneBit(RawFrame.maxWords(maxEntries) * MIN_FULL_FRAMES) * 2);
    }

    /** False when the ring is full: the frame never arrives, and unless it was skipped it counts in {@link #lost}. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One producer at a time.
    public boolean offer(RawFrame frame) {
        if (ring.length == 0) {
            ring = new long[capacity];
        }
        if (written - read + frame.maxWords() > capacity) {
            if (frame.fate != RawFrame.Fate.SKIPPED) {
                lost++;
            }
            return false;
        }
        written = frame.write(ring, written);
        return true;
    }

    /** Overwrites {@code into} with the next frame; false when there is none. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One consumer.
    public boolean poll(RawFrame into) {
        if (read == written) {
            return false;
        }
        read = into.read(ring, read);
        return true;
    }

    /** Frames dropped so far because the ring was full. */
    public long lost() {
        return lost;
    }
}
