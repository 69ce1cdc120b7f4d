package io.gpupass.analysis.read;

/** Is called for every frame that is read, so that a long wait can be shown. */
public interface ReadProgress {
    /** {@code total} is 0 while the frames are still being counted. */
    void read(long frames, long total);
}
