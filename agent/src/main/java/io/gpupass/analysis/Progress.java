package io.gpupass.analysis;

/** Told of every frame that is read. */
public interface Progress {
    /** {@code total} is 0 while the frames are still being counted. */
    void read(long frames, long total);
}
