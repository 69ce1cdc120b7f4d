package io.gpupass.vulkan;

import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what the agent says. */
final class FakeReporter implements Reporter {
    final List<String> infos = new CopyOnWriteArrayList<>();
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final List<String> stops = new CopyOnWriteArrayList<>();
    volatile boolean enabled = true;

    @Override
    public void info(String message) {
        infos.add(message);
    }

    @Override
    public void warn(String message) {
        warnings.add(message);
    }

    @Override
    public boolean enabled() {
        return enabled;
    }

    @Override
    public void vulkanReached() {}

    @Override
    public void deviceCreated(FrameSource source) {}

    @Override
    public void awaitDrained(FrameSource source) {}

    @Override
    public void stopped(String reason) {
        stops.add(reason);
    }
}
