package io.gpupass.vulkan.driver;

import io.gpupass.draws.DrawSampler;
import java.util.concurrent.atomic.AtomicInteger;

/** What a device's command buffers share with {@code draws=on}. */
public final class DeviceDraws {
    /** The timestamps of draws that are read back from one group of batches. */
    public static final int MAX_STAMPS = 2_048;

    public final DrawSampler sampler;
    public final PipelineNames names;

    /** With multiview, a timestamp inside a pass takes one query for each view (00831). This many are always enough. */
    public final AtomicInteger mostViews = new AtomicInteger(1);

    private volatile boolean primariesRunOnce;
    private volatile boolean secondariesRunOnce;
    private long frame;

    DeviceDraws(DrawSampler sampler, PipelineNames names) {
        this.sampler = sampler;
        this.names = names;
    }

    /** Tells the sampler when the open frame has changed. Call it under the device's lock. */
    public void follow(long frameSerial) {
        if (frameSerial != frame) {
            frame = frameSerial;
            sampler.frameEnded();
        }
    }

    /** Notes how often a recording ran that was allowed to run many times. */
    public void noteRuns(boolean secondary, boolean once) {
        if (secondary) {
            secondariesRunOnce = once;
        } else {
            primariesRunOnce = once;
        }
    }

    /** Returns true if the last such recording ran once, as in a program that allocates new buffers in every frame. */
    public boolean runsOnce(boolean secondary) {
        return secondary ? secondariesRunOnce : primariesRunOnce;
    }
}
