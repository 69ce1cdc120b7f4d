package io.gpupass.vulkan.driver;

/** The results of some queries, as an array of 64-bit words that is filled once the GPU has written them all. */
public interface QueryResults {
    /** Asks for consecutive queries, each of which the submitted work must write. Their words start at this index. */
    void fetch(QueryType type, long pool, int first, int count, int firstWord);

    /** Returns true if the words can be read. It never waits. */
    boolean isDone();

    long word(int index);
}
