package io.gpupass.frames;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.TimedDevice;
import io.gpupass.options.Options;
import io.gpupass.stream.EventStream;

/** One device, as the publishing side sees it. Each API adds how its results are fetched. */
public abstract class FrameSource implements TimedDevice {
    protected final DeviceHealth health;
    protected final StatusNotes notes;
    protected final Frames frames;
    private final DeviceInfo info;

    /** {@code noPasses} is the API's own sentence for a device that has had no pass yet. */
    protected FrameSource(DeviceInfo info, Options options, DeviceHealth health, String noPasses, long nowNanos) {
        this.info = info;
        this.health = health;
        notes = new StatusNotes(info, noPasses, health, nowNanos);
        frames = new Frames(options, health, notes);
    }

    @Override
    public final DeviceInfo device() {
        return info;
    }

    /** Only the timing thread may read it. */
    public final EventStream events() {
        return frames.submits.stream;
    }

    public final OpenFrame openFrame() {
        return frames.open;
    }

    /** Returns how many frames have ended, whether or not the stream had room for their markers. */
    public final long framesEnded() {
        return frames.ended();
    }

    /** Returns how many passes and parts a frame can hold. */
    public final int frameRoom() {
        return frames.room;
    }

    /** Logs the cause of a loss, unless that has been done before. */
    public final void say(Cause cause) {
        health.say(cause);
    }

    /** True once timing has stopped for good, so that submits go unseen. */
    public final boolean isStopped() {
        return health.isStopped();
    }

    /** Sentences for {@code Status}: what is being timed, or why nothing is. Any thread may ask. */
    public String status() {
        return notes.status();
    }

    /** The program has entered the method at whose return {@link #endFrame} comes. It may be a native swap. */
    public void frameMethodEntered() {}

    /**
     * Keeps the work so far apart from later work, for a reset or a measurement. It comes on the caller's thread and
     * must not wait. An API whose program submits its own work has nothing to do.
     */
    public void cut() {}

    /** The program has ended a frame. It comes on the program's own thread, and must not wait for the GPU. */
    public abstract void endFrame();

    /** Harvests on the caller's thread, without waiting. Returns true once all that the flush asks for is in the stream. */
    public abstract boolean settle(Flush flush);

    /** Call every few milliseconds: harvests while the host is idle, and says why nothing is timed. */
    public abstract void tick();

    /** The JVM is exiting: harvests what has finished, counts the rest as dropped, and closes. */
    public abstract void finish();

    /** True once the stream has had its last event. */
    public abstract boolean closed();
}
