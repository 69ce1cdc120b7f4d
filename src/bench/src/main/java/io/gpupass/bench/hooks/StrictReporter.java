package io.gpupass.bench.hooks;

import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;

/** Fails the benchmark at the first warning: an agent that has given up would look fast. */
final class StrictReporter implements Reporter {
    @Override
    public void info(String message) {}

    @Override
    public void warn(String message) {
        throw new IllegalStateException(message);
    }

    @Override
    public boolean enabled() {
        return true;
    }

    @Override
    public void vulkanReached() {}

    @Override
    public void deviceCreated(FrameSource source) {}

    @Override
    public void awaitDrained(FrameSource source) {}

    @Override
    public void stopped(String reason) {
        throw new IllegalStateException(reason);
    }
}
