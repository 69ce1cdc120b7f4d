package io.gpupass.model;

/** One device's draw sampler, as the other threads see it. */
public interface DrawSource {
    /** Any thread may ask for an id that it has seen in a sample. */
    DrawNode node(int id);

    /** Asks that later sweeps take at least this many frames, so that their timestamps cost each frame less. */
    void spreadOver(int frames);
}
