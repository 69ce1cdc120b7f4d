package io.gpupass.stream;

import io.gpupass.model.RawFrame;

/** All that is known of one submit, once its results have come or are lost. A later submit may overtake it. */
public final class SubmitResult implements Event {
    /** The sequence number of a submit that belongs to no frame. */
    public static final long NO_SEQUENCE = 0;

    /** It has render, compute or ray-tracing passes, and not only transfers and builds. */
    public static final int WORK = 1;

    /** Its results are lost, so its frame is dropped. */
    public static final int DROPPED = 1 << 1;

    /** Timing was paused, so its frame counts nowhere. */
    public static final int SKIPPED = 1 << 2;

    /** It belongs to no frame, and is listed apart. */
    public static final int SET_ASIDE = 1 << 3;

    /** A measurement was open. */
    public static final int MEASURED = 1 << 4;

    /** It has more passes than there was room for. */
    public static final int FULL = 1 << 5;

    /** So many passes came before it without a frame end that its own are only counted. */
    public static final int OVERFLOW = 1 << 6;

    /** It has only transfers, and came before the first frame ended. */
    public static final int MAY_BE_LOADING = 1 << 7;

    /** The timed passes, the count of all others, and the instants of the submit and of its harvest. */
    public final RawFrame raw = new RawFrame();

    /** Its place among the device's submits, from 1 and without gaps. A frame is a range of these numbers. */
    public long sequence;

    /** How many frames had ended before it. A measurement goes by this, since it cannot wait for a frame's end. */
    public long framesBefore;

    /** Command buffers whose passes are unknown. A measurement counts each as one dropped pass. */
    public int unseenBuffers;

    public int flags;

    public boolean is(int flag) {
        return (flags & flag) != 0;
    }

    /** All of its passes, whether timed or not. */
    public int passes() {
        return raw.passes() + raw.droppedPasses;
    }

    /** Forgets the times of its passes, which then count as dropped. */
    public void dropAll() {
        int passes = passes();
        raw.clear();
        raw.droppedPasses = passes;
    }

    @Override
    public Kind kind() {
        return Kind.SUBMIT;
    }

    @Override
    public int maxWords() {
        return 7 + raw.maxWords();
    }

    @Override
    public int write(long[] words, int from) {
        int at = from;
        words[at++] = sequence;
        words[at++] = framesBefore;
        words[at++] = unseenBuffers;
        words[at++] = flags;
        words[at++] = raw.submitNanos;
        words[at++] = raw.harvestNanos;
        words[at++] = raw.droppedPasses;
        return raw.writeEntries(words, at);
    }

    @Override
    public int read(long[] words, int from) {
        int at = from;
        sequence = words[at++];
        framesBefore = words[at++];
        unseenBuffers = (int) words[at++];
        flags = (int) words[at++];
        raw.submitNanos = words[at++];
        raw.harvestNanos = words[at++];
        raw.droppedPasses = (int) words[at++];
        return raw.readEntries(words, at);
    }
}
