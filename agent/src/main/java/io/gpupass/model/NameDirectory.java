package io.gpupass.model;

/**
 * Gives the name that a name id stands for. An answer can take long, so a host thread asks only when it ends a
 * measurement. Ids are small and dense. Several ids may have one text, and their times then add up. An id's text may
 * change as more passes are discovered, and its history goes with it.
 */
public interface NameDirectory {
    /** Changes whenever an id is added or the answer for one changes. */
    int version();

    NameInfo label(int id);
}
