package io.gpupass.analysis.compare;

/** What {@code compare} says of the time of one pass. */
public enum PassVerdict {
    SLOWER("SLOWER"),
    FASTER("faster"),
    IN_NOISE("in noise"),
    OK("ok"),
    NEW("new"),
    GONE("gone"),
    TOO_RARE("too rare");

    private final String text;

    PassVerdict(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }
}
