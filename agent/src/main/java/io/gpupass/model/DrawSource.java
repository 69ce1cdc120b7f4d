package io.gpupass.model;

import org.jspecify.annotations.Nullable;

/** One device's draw sampler, as the other threads see it. */
public interface DrawSource {
    /** A device that can sample its draws. */
    interface Owner {
        /** Returns null unless the user has asked for draws. */
        @Nullable
        DrawSource draws();
    }

    /** Returns the device's sampler, or null if it has none. */
    static @Nullable DrawSource of(Object device) {
        return device instanceof Owner owner ? owner.draws() : null;
    }

    /** Any thread may ask for an id that it has seen in a sample. */
    DrawNode node(int id);

    /** Asks that later sweeps take at least this many frames, so that their timestamps cost each frame less. */
    void spreadOver(int frames);
}
