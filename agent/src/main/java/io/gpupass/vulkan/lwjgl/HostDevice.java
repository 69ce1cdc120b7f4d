package io.gpupass.vulkan.lwjgl;

import io.gpupass.support.LongMap;
import io.gpupass.vulkan.DeviceCapture;

/** One of the host's devices. */
record HostDevice(long handle, long instance, DeviceCapture capture, LongMap<NativeSubmission> queues) {

    NativeSubmission queue(long queueHandle) {
        NativeSubmission known = queues.get(queueHandle);
        if (known != null) {
            return known;
        }
        synchronized (queues) {
            known = queues.get(queueHandle);
            if (known == null) {
                known = new NativeSubmission();
                queues.put(queueHandle, known);
            }
            return known;
        }
    }

    void free() {
        for (NativeSubmission queue : queues.values()) {
            queue.free();
        }
    }
}
