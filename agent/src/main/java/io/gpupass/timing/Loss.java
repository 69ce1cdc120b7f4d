package io.gpupass.timing;

/** A reason why the timing thread drops a pass or a frame. Each message is logged once for a device. */
public enum Loss {
    ZERO_TICK("A pass was dropped because the driver gave it a timestamp of zero."
            + " Such passes are counted, and never averaged in. No option cures this."
            + " In OpenGL, a timestamp that is left from an earlier frame counts as zero."),
    BACKWARD_TICKS("A pass was dropped because its timestamps run backwards."
            + " Such passes are counted, and never averaged in. No option cures this."),
    STALE_TICKS("A pass was dropped because its timestamps are stale: they are no later than an earlier frame's."
            + " Such passes are counted, and never averaged in. No option cures this."),
    OUT_OF_ORDER("A pass was dropped because its timestamps are earlier than those of the pass before it in the same"
            + " command buffer. Such passes are counted, and never averaged in. No option cures this."),
    BAD_SAMPLE("A sample of draws was left out: its timestamps do not lie in order within its pass. Its time stays with"
            + " the pass itself."),
    BAD_PART("A part of a pass was dropped because its timestamps are zero, run backwards or lie outside the pass."
            + " It counts as a dropped pass, and the pass itself is timed. No option cures this."),
    LONG_FRAME("A frame was dropped because its timestamps span more time than passed between its submit and its"
            + " results, which is a fault of the GPU's clock. No option cures this."),
    STREAM_FULL("A frame was dropped because frames finish faster than the agent's thread adds them up."
            + " A larger interval= leaves that thread less to do."),
    HEAP_FULL(
            "A frame was dropped because the Java heap was full when the agent added it up. A larger -Xmx cures this.");

    private final String message;

    Loss(String message) {
        this.message = message;
    }

    public String message() {
        return message;
    }
}
