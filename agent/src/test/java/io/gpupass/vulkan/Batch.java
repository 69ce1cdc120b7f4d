package io.gpupass.vulkan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One {@code VkSubmitInfo} of the host's. */
final class Batch {
    final List<FakeBuffer> buffers = new ArrayList<>();
    boolean signals;
    boolean deviceMasks;
    FrameMark mark = FrameMark.NONE;
    BooleanSupplier semaphore = () -> true;

    static Batch of(HostCommands... commands) {
        Batch batch = new Batch();
        for (HostCommands one : commands) {
            batch.buffers.add(one.buffer);
        }
        return batch;
    }

    Batch signalling() {
        signals = true;
        return this;
    }

    Batch withDeviceMasks() {
        deviceMasks = true;
        return this;
    }

    Batch marked(FrameMark newMark) {
        mark = newMark;
        return this;
    }

    Batch waitingFor(BooleanSupplier signalled) {
        semaphore = signalled;
        return this;
    }
}
