package io.gpupass.model;

/**
 * Gives the name that a name id stands for. Only the agent's own threads may ask, because an answer can take long. Ids are small and dense. Several ids may have one text, and their times then add up. An id's text may change as more passes are discovered, and its history goes with it.
 */
public interface NameDirectory {
    /** Changes whenever an id is added or the answer for one changes. */
    int version();

    NameInfo label(int id);
}
