package io.gpupass.stream;

/**
 * Something that a host thread tells the timing thread. The writer fills and reuses one object, so it allocates
 * nothing, and the reader gets a new one.
 */
public abstract sealed class Event permits SubmitResult, Marker {
    public enum Kind {
        SUBMIT,
        MARKER
    }

    /** The most words that its fields can take. */
    abstract int maxWords();

    /** Passes each field through the words, so that one list serves to write the event and to read it. */
    abstract void pass(Words words);
}
