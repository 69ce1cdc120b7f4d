package io.gpupass.stream;

import io.gpupass.model.EndedBy;

/** Says what becomes of the submits since the last marker. It usually comes before their results. */
@SuppressWarnings("EnumOrdinal") // The packed form never leaves this JVM.
public final class Marker extends Event {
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

    public Meaning meaning = Meaning.FRAME;

    /** The sequence number of the last submit that it covers. */
    public long last;

    // These are the frame's number, counted from 1, and its items of HostTimes.
    public long number;
    public EndedBy endedBy = EndedBy.UNKNOWN;
    public long endNanos;
    public long wallNs;
    public long waitNs;
    public long presentNs;
    public long pipelineNs;
    public long otherPipelineNs;
    public long otherBlockedNs;

    public boolean endsFrame() {
        return meaning == Meaning.FRAME || meaning == Meaning.OLDEST_FRAME;
    }

    @Override
    int maxWords() {
        return 11;
    }

    @Override
    void pass(Words words) {
        meaning = MEANINGS[(int) words.pass(meaning.ordinal())];
        last = words.pass(last);
        number = words.pass(number);
        endedBy = ENDS[(int) words.pass(endedBy.ordinal())];
        endNanos = words.pass(endNanos);
        wallNs = words.pass(wallNs);
        waitNs = words.pass(waitNs);
        presentNs = words.pass(presentNs);
        pipelineNs = words.pass(pipelineNs);
        otherPipelineNs = words.pass(otherPipelineNs);
        otherBlockedNs = words.pass(otherBlockedNs);
    }
}
