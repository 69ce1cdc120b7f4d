package io.gpupass.junit;

import io.gpupass.api.GpuPass;
import io.gpupass.api.Measurement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs frames and measures them. A method of a {@link GpuTest} gets one as a parameter. It is immutable. */
public final class GpuMeter {
    static final GpuMeter DEFAULT = new GpuMeter(0, Duration.ofSeconds(30));

    private final int warmUpFrames;
    private final Duration timeout;

    private GpuMeter(int warmUpFrames, Duration timeout) {
        this.warmUpFrames = warmUpFrames;
        this.timeout = timeout;
    }

    /** Returns a meter that first runs this many frames that do not count. By default there are none. */
    public GpuMeter warmUp(int frames) {
        if (frames < 0) {
            throw new IllegalArgumentException("A warm-up cannot have " + frames + " frames.");
        }
        return new GpuMeter(frames, timeout);
    }

    /** Returns a meter that waits this long for the GPU after each frame. By default it is 30 seconds. */
    public GpuMeter timeout(Duration limit) {
        return new GpuMeter(warmUpFrames, limit);
    }

    /**
     * Runs the code once after the warm-up, and then ten times more. It needs no frame and no pass.
     *
     * @throws AssertionError with the stack of all GPU memory or objects that grew in each of these ten repeats
     */
    public void assertNoLeak(Runnable code) {
        LeakCheck.run(warmUpFrames, code, GpuPass.timings());
    }

    /** Measures a single frame. */
    public GpuFrames measure(Runnable frame) {
        return measure(1, frame);
    }

    /**
     * Runs {@code frame} so many times on this thread, after the warm-up. A frame is whatever is submitted during one
     * run; it needs no present. The GPU finishes each before the next begins.
     *
     * @throws AssertionError if no pass was measured, or if any could not be
     */
    public GpuFrames measure(int frames, Runnable frame) {
        if (frames < 1) {
            throw new IllegalArgumentException("At least 1 frame must be measured, not " + frames + ".");
        }
        // The warm-up is awaited too, so that none of its work still runs beside the first frame that counts.
        for (int i = 0; i < warmUpFrames; i++) {
            GpuPass.measure(timeout, frame);
        }
        List<Measurement> measured = new ArrayList<>();
        for (int i = 0; i < frames; i++) {
            measured.add(GpuFrames.requireComplete(GpuPass.measure(timeout, frame), i + 1, timeout));
        }
        return GpuFrames.of(measured);
    }
}
