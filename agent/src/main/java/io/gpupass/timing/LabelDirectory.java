package io.gpupass.timing;

/**
 * Label ids to names; any thread but the host's may ask. Ids are small and dense. Several ids may have one text, and
 * then add up. An id's text may change as more passes are discovered, and its history goes with it.
 */
public interface LabelDirectory {
    /** Changes whenever an id is added or the answer for one changes. */
    int version();

    LabelInfo label(int id);
}
