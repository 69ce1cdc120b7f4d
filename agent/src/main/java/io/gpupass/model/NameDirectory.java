package io.gpupass.model;

/**
 * Label ids to names; any thread but the host's may ask. Ids are small and dense. Several ids may have one text, and
 * then add up. An id's text may change as more passes are discovered, and its history goes with it.
 */
public interface NameDirectory {
    /** Changes whenever an id is added or the answer for one changes. */
    int version();

    NameInfo label(int id);
}
