package io.gpupass.publish.state;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawShare;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.model.TimedDevice;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.stats.Apart;
import io.gpupass.timing.stats.AsideShare;
import java.util.List;

/**
 * An output, such as the log, JMX or Flight Recorder. All calls come on the timing thread, so none may wait for a disk
 * or for a lock of the host's.
 *
 * <p>A device's number is the one in its lines. A later device takes it again once {@link #deviceEnded} has freed it.
 */
public interface TimingListener {
    /** Comes several times a second, also without a device. */
    default void tick() {}

    default void deviceStarted(int device, TimedDevice source) {}

    /**
     * Frames come in the order of their numbers, except for one that took more than a second longer than later ones.
     */
    default void frame(int device, Frame frame) {}

    /**
     * {@code count} frames were dropped; {@code frame} is the number of the last, or the latest known if it was lost.
     */
    default void framesDropped(int device, long frame, long count) {}

    /** Every hitch, not only the worst of a window. It follows its frame. */
    default void hitch(int device, Hitch hitch) {}

    /** A window in which at least one frame was read back has ended. A profile that is off has no frames. */
    default void window(Report report, DrawReport draws, CpuReport cpu) {}

    /** The render thread's samples in a frame, with {@code cpu=on}. They follow their frame. */
    default void cpuShares(int device, long frame, List<CpuShare> shares) {}

    /** The render thread's samples in the hitch that has this frame number. */
    default void hitchShares(int device, long frame, List<CpuShare> shares) {}

    /** It follows the frame in which the render thread waited for input. */
    default void pause(int device, Pause pause) {}

    /** The samples of a sweep over the draws, which follow the sweep's last frame. */
    default void drawShares(int device, List<DrawShare> shares) {}

    /** The worst hitch of the window that has just ended, or of the window that the device's end cut short. */
    default void worstHitch(int device, Hitch hitch) {}

    /** Explains a kind of dropped pass or frame, the first time that it happens on this device. */
    default void firstLoss(int device, String message) {}

    /** Says how to read the figures, or which option would give better ones. */
    default void advice(int device, String message) {}

    /** Passes that belong to no frame, such as those of a loading phase. */
    default void setAside(int device, List<AsideShare> shares) {}

    /** The totals of a device that is about to end. */
    default void wholeRun(Report report, Apart apart) {}

    /** The draws and the render thread in those totals. */
    default void wholeRunProfiles(DrawReport draws, CpuReport cpu) {}

    /** Nothing more comes from this device: let go of its source. */
    default void deviceEnded(int device) {}

    /**
     * The JVM is exiting, and waits a few seconds at most for this call. Every device has ended, but a shutdown hook of
     * the host may still create another.
     */
    default void exiting() {}
}
