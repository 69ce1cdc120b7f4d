package io.gpupass.vulkan.lwjgl;

import io.gpupass.support.LongMap;
import io.gpupass.vulkan.DeviceCapture;

/** One of the host's devices. */
final class HostDevice {
    final long handle;
    final long instance;
    final DeviceCapture capture;

    private final LongMap<HostQueue> queues = new LongMap<>();

    HostDevice(long handle, long instance, DeviceCapture capture) {
        this.handle = handle;
        this.instance = instance;
        this.capture = capture;
    }

    HostQueue queue(long queueHandle) {
        HostQueue known = queues.get(queueHandle);
        if (known != null) {
            return known;
        }
        synchronized (queues) {
            known = queues.get(queueHandle);
            if (known == null) {
                known = new HostQueue();
                queues.put(queueHandle, known);
            }
            return known;
        }
    }

    void free() {
        for (HostQueue queue : queues.values()) {
            queue.submission.free();
        }
    }
}
