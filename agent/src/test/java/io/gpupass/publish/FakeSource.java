package io.gpupass.publish;

import io.gpupass.timing.ClockReading;
import io.gpupass.timing.DeviceInfo;
import io.gpupass.timing.FakeLabels;
import io.gpupass.timing.FrameRing;
import io.gpupass.timing.FrameSource;
import io.gpupass.timing.LabelDirectory;

/** A device whose frames the test puts into the ring. */
final class FakeSource implements FrameSource {
    volatile Runnable onTick = () -> {};

    private final FakeLabels labels = new FakeLabels();
    private final FrameRing ring = new FrameRing(256);
    private volatile boolean closed;

    @Override
    public DeviceInfo device() {
        return new DeviceInfo("fake", "", 1, false);
    }

    @Override
    public LabelDirectory labels() {
        return labels;
    }

    @Override
    public FrameRing frames() {
        return ring;
    }

    @Override
    public void tick() {
        onTick.run();
    }

    @Override
    public String status() {
        return "Timing fake.";
    }

    @Override
    public ClockReading readClock() {
        return null;
    }

    @Override
    public void finish() {
        closed = true;
    }

    @Override
    public boolean closed() {
        return closed;
    }
}
