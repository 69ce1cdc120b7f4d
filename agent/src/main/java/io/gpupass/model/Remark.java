package io.gpupass.model;

/** A source of one more sentence for {@code Status}. */
public interface Remark {
    /** Returns an empty text while there is nothing to say. Any thread may ask. */
    String remark();
}
