package io.gpupass.publish;

import io.gpupass.frames.FrameRing;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.edges.Flush;
import io.gpupass.frames.edges.LooseResults;
import io.gpupass.model.ClockReading;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.NameDirectory;
import io.gpupass.timing.FakeNames;

/** A device whose frames the test puts into the ring. */
class FakeSource implements FrameSource {
    volatile Runnable onTick = () -> {};

    private final FakeNames labels = new FakeNames();
    private final FrameRing ring = new FrameRing();
    private final LooseResults loose = new LooseResults();
    private volatile boolean closed;

    @Override
    public DeviceInfo device() {
        return new DeviceInfo("fake", "", 1, false);
    }

    @Override
    public NameDirectory labels() {
        return labels;
    }

    @Override
    public FrameRing frames() {
        return ring;
    }

    @Override
    public LooseResults loose() {
        return loose;
    }

    @Override
    public void endFrame() {}

    @Override
    public boolean settle(Flush flush) {
        return true;
    }

    @Override
    public boolean isStopped() {
        return false;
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
