package io.gpupass.vulkan.fake;

import io.gpupass.frames.FrameMark;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** One {@code VkSubmitInfo} of the host's. */
public final class Batch {
    final List<FakeBuffer> buffers = new ArrayList<>();
    public boolean signals;
    public boolean deviceMasks;
    FrameMark mark = FrameMark.NONE;
    BooleanSupplier semaphore = () -> true;
    boolean waitsLate;
    AtomicBoolean signalled = new AtomicBoolean();

    public static Batch of(HostCommands... commands) {
        Batch batch = new Batch();
        for (HostCommands one : commands) {
            batch.buffers.add(one.buffer);
        }
        return batch;
    }

    public Batch signalling() {
        signals = true;
        return this;
    }

    public Batch signalling(AtomicBoolean flag) {
        signalled = flag;
        return signalling();
    }

    /** As with a wait at a late stage of the pipeline, which lets the commands before the first work run at once. */
    public Batch waitingBeforeItsWorkFor(BooleanSupplier signal) {
        waitsLate = true;
        return waitingFor(signal);
    }

    public Batch withDeviceMasks() {
        deviceMasks = true;
        return this;
    }

    public Batch marked(FrameMark newMark) {
        mark = newMark;
        return this;
    }

    public Batch waitingFor(BooleanSupplier signal) {
        semaphore = signal;
        return this;
    }
}
