package io.gpupass.publish;

import io.gpupass.frames.DeviceHealth;
import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.NameDirectory;
import io.gpupass.options.Options;
import io.gpupass.timing.FakeNames;
import io.gpupass.timing.Raw;
import io.gpupass.vulkan.fake.FakeReporter;
import java.util.Map;

/** A device whose frames the test puts into the stream. */
class FakeSource extends FrameSource {
    private static final Options OPTIONS = Options.parse("queries=16384", Map.of());

    volatile Runnable onTick = () -> {};

    private final FakeNames labels = new FakeNames();
    private volatile boolean closed;

    FakeSource() {
        super(new DeviceInfo("fake", "", 1, false), OPTIONS, new DeviceHealth(OPTIONS, new FakeReporter()), "", 0);
    }

    void offer(Raw frame) {
        events().offer(frame.frame);
        events().offer(frame.submit);
    }

    @Override
    public NameDirectory labels() {
        return labels;
    }

    @Override
    public void endFrame() {}

    @Override
    public boolean settle(Flush flush) {
        return true;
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
    public void finish() {
        closed = true;
    }

    @Override
    public boolean closed() {
        return closed;
    }
}
