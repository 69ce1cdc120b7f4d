package io.gpupass.frames;

import io.gpupass.frames.edges.Flush;
import io.gpupass.frames.edges.LooseResults;
import io.gpupass.model.ClockReading;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.NameDirectory;
import org.jspecify.annotations.Nullable;

/** One device, as the publishing side sees it. */
public interface FrameSource {
    DeviceInfo device();

    NameDirectory labels();

    /** Every frame arrives here once, when its fate is known: a later frame may overtake an earlier one. */
    FrameRing frames();

    /** The results of single submits, for loading work, measurements and resets. */
    LooseResults loose();

    /** The program has entered the method at whose return {@link #endFrame} comes. It may be a native swap. */
    default void frameMethodEntered() {}

    /** The program has ended a frame. It comes on the program's own thread, and must not wait for the GPU. */
    void endFrame();

    /**
     * Keeps the work so far apart from later work, for a reset or a measurement. It comes on the caller's thread and
     * must not wait. An API whose program submits its own work has nothing to do.
     */
    default void cut() {}

    /**
     * Harvests on the caller's thread, without waiting. Returns true once all that the flush asks for has been handed
     * on.
     */
    boolean settle(Flush flush);

    /** True once timing has stopped for good, so that submits go unseen. */
    boolean isStopped();

    /** Call every few milliseconds: harvests while the host is idle, and says why nothing is timed. */
    void tick();

    /** Sentences for {@code Status}: what is being timed, or why nothing is. Any thread may ask. */
    String status();

    /** Null without calibrated timestamps, and once closed. */
    @Nullable
    ClockReading readClock();

    /** The JVM is exiting: harvests what has finished, counts the rest as dropped, and closes. */
    void finish();

    /** True once the ring has had its last frame. */
    boolean closed();
}
