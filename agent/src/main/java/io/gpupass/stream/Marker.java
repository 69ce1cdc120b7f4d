package io.gpupass.stream;

import io.gpupass.model.EndedBy;
import io.gpupass.model.RawFrame;

/** Says what becomes of the submits since the last marker. It usually comes before their results. */
@SuppressWarnings("EnumOrdinal") // The packed form never leaves this JVM.
public final class Marker implements Event {
    public enum Meaning {
        /** They are a frame. */
        FRAME,
        /** The oldest of them are a frame. The renderer may be ahead, and no semaphore tells how far. */
        OLDEST_FRAME,
        /** They belong to no frame, because presents have stopped. */
        SET_ASIDE,
        /** They belong to no frame, because the program has ended all that it drew with. */
        UNFINISHED,
        /** The stream was full, so any of their results and of the earlier markers may never arrive. */
        LOST
    }

    private static final Meaning[] MEANINGS = Meaning.values();
    private static final EndedBy[] ENDS = EndedBy.values();

    /** The frame's number and its times on the CPU. The timing thread adds the passes. */
    public final RawFrame frame = new RawFrame();

    public Meaning meaning = Meaning.FRAME;

    /** The sequence number of the last submit that it covers. */
    public long last;

    public boolean endsFrame() {
        return meaning == Meaning.FRAME || meaning == Meaning.OLDEST_FRAME;
    }

    @Override
    public Kind kind() {
        return Kind.MARKER;
    }

    @Override
    public int maxWords() {
        return 11;
    }

    @Override
    public int write(long[] words, int from) {
        int at = from;
        words[at++] = meaning.ordinal();
        words[at++] = last;
        words[at++] = frame.number;
        words[at++] = frame.endedBy.ordinal();
        words[at++] = frame.endNanos;
        words[at++] = frame.wallNs;
        words[at++] = frame.waitNs;
        words[at++] = frame.presentNs;
        words[at++] = frame.pipelineNs;
        words[at++] = frame.otherPipelineNs;
        words[at++] = frame.otherBlockedNs;
        return at;
    }

    @Override
    public int read(long[] words, int from) {
        int at = from;
        meaning = MEANINGS[(int) words[at++]];
        last = words[at++];
        frame.number = words[at++];
        frame.endedBy = ENDS[(int) words[at++]];
        frame.endNanos = words[at++];
        frame.wallNs = words[at++];
        frame.waitNs = words[at++];
        frame.presentNs = words[at++];
        frame.pipelineNs = words[at++];
        frame.otherPipelineNs = words[at++];
        frame.otherBlockedNs = words[at++];
        return at;
    }
}
