package io.gpupass.stream;

/**
 * Something that a host thread tells the timing thread. The writer fills and reuses one object, so it allocates
 * nothing, and the reader gets a new one.
 */
public interface Event {
    /** Every kind of event. A new kind needs a constant here, and a branch in the timing thread's {@code Feed}. */
    enum Kind {
        SUBMIT,
        MARKER;

        Event create() {
            return switch (this) {
                case SUBMIT -> new SubmitResult();
                case MARKER -> new Marker();
            };
        }
    }

    /** The most words that {@link #write} can need. */
    int maxWords();

    /** Writes the ordinal of its kind and then the event from this index on, and returns the index after it. */
    int write(long[] words, int from);

    /** Reads what {@link #write} wrote after the kind, and returns the index after it. */
    int read(long[] words, int from);
}
