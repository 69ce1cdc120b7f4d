package io.gpupass.bench.hooks;

import io.gpupass.frames.Edges;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;

/** Fails the benchmark at the first warning: an agent that has given up would look fast. */
final class StrictReporter implements Reporter {
    private final Edges edges = new Edges();
    private final StopState stopState = new StopState(this);

    @Override
    public StopState stopState() {
        return stopState;
    }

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
    public Edges edges() {
        return edges;
    }

    @Override
    public void methodReturned() {}

    @Override
    public void apiReached() {}

    @Override
    public void deviceCreated(FrameSource source) {}

    @Override
    public void awaitDrained(FrameSource source) {}

    @Override
    public void declined(String reason) {
        throw new IllegalStateException(reason);
    }
}
