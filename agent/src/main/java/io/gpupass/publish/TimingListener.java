package io.gpupass.publish;

import io.gpupass.frames.FrameSource;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;

/**
 * Hears of every frame. All calls come on the timing thread, so none may wait for a disk or for a lock of the host's.
 *
 * <p>A device's number is the one in its lines. A later device takes it again once {@link #deviceEnded} has freed it.
 */
public interface TimingListener {
    /** Comes several times a second, also without a device. */
    default void tick() {}

    default void deviceStarted(int device, FrameSource source) {}

    /** In the order of their numbers, but for a frame that took more than a second longer than later ones. */
    default void frame(int device, Frame frame) {}

    /** {@code count} frames were dropped; {@code frame} is the number of the last, or the latest known if it was lost. */
    default void framesDropped(int device, long frame, long count) {}

    /** Every hitch, not only the worst of a window. It follows its frame. */
    default void hitch(int device, Hitch hitch) {}

    /** Nothing more comes from this device: let go of its source. */
    default void deviceEnded(int device) {}

    /** The last call, after every device has ended. The JVM waits for it, for a few seconds at most. */
    default void exiting() {}
}
