package io.gpupass.vulkan.fake;

import io.gpupass.frames.Edges;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.model.Notices;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what the agent says. */
public final class FakeReporter implements Reporter {
    public final List<String> infos = new CopyOnWriteArrayList<>();
    public final List<String> warnings = new CopyOnWriteArrayList<>();
    public final List<String> stops = new CopyOnWriteArrayList<>();
    public final List<FrameSource> devices = new CopyOnWriteArrayList<>();
    public volatile boolean enabled = true;

    private final Edges edges = new Edges();
    private final StopState stopState = new StopState(new Notices() {
        @Override
        public void info(String message) {
            infos.add(message);
        }

        @Override
        public void warn(String message) {
            // A stop of one device alone is a warning about that device.
            (stopState.isStopped() ? stops : warnings).add(message);
        }
    });

    @Override
    public StopState stopState() {
        return stopState;
    }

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
    public Edges edges() {
        return edges;
    }

    @Override
    public void methodReturned() {}

    @Override
    public void apiReached() {}

    @Override
    public void deviceCreated(FrameSource source) {
        devices.add(source);
    }

    @Override
    public void awaitDrained(FrameSource source) {}

    @Override
    public void declined(String reason) {
        stops.add(reason);
    }
}
