package io.gpupass.opengl;

import io.gpupass.model.DeviceInfo;
import io.gpupass.opengl.memory.MemoryDriver;
import io.gpupass.support.NativeText;
import org.jspecify.annotations.Nullable;

/** The agent's own calls, which go to whichever context is current on the one thread that owns this object. */
public interface GlDriver extends NativeText {
    /** The type in which the host asks for a value. */
    enum Answer {
        BOOLEAN,
        INT,
        LONG,
        FLOAT
    }

    /**
     * What a context can do.
     *
     * @param whyUntimed the sentence that says why it cannot be timed, or null if it can be
     * @param counterBits zero if it has only elapsed queries
     * @param timesMultiview false if a timestamp is undefined while the draw framebuffer has several views
     */
    record Traits(
            DeviceInfo info,
            @Nullable String whyUntimed,
            int counterBits,
            boolean hasStatistics,
            boolean timesMultiview) {}

    /** Returns the window system's handle of the current context, or zero if there is none. It makes no OpenGL call. */
    long currentContext();

    Traits traits();

    /** Returns what tells a window from others, given the argument of its swap. */
    long windowOf(long surface);

    /** Returns true if OpenGL ES has had a disjoint event since anyone last asked. */
    boolean takeDisjoint();

    /** Returns the calls that {@code memory=on} needs, for the context that is current now. */
    MemoryDriver newMemoryDriver();

    int newQuery();

    void deleteQuery(int query);

    boolean isQuery(int query);

    void stamp(int query);

    /** Returns the GPU's present tick, or zero if it cannot be asked for. */
    long readTick();

    void flush();

    void beginQuery(int target, int query);

    void endQuery(int target);

    /**
     * Unbinds the host's query buffer, into which results would otherwise be written, and returns its name for
     * {@link #endReading}. It returns -1 if the buffer could not be bound again, and nothing may then be read.
     */
    int beginReading();

    void endReading(int queryBuffer);

    boolean isAvailable(int query);

    /** It waits unless the query is available. */
    long result(int query);

    int intAt(long address);
}
