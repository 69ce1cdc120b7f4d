package io.gpupass.vulkan.lwjgl;

import io.gpupass.support.LongMap;
import io.gpupass.vulkan.DeviceCapture;
import io.gpupass.vulkan.record.HostBuffers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of the host's devices.
 *
 * @param buffers those of the capture, at hand because every draw needs them
 * @param memory null unless memory is tracked
 */
record HostDevice(
        long handle,
        long instance,
        DeviceCapture capture,
        HostBuffers buffers,
        @Nullable DeviceObjects memory,
        LongMap<NativeSubmission> queues) {
    NativeSubmission queue(long queueHandle) {
        NativeSubmission known = queues.get(queueHandle);
        return known != null ? known : addQueue(queueHandle);
    }

    private synchronized NativeSubmission addQueue(long queueHandle) {
        NativeSubmission queue = Objects.requireNonNullElse(queues.get(queueHandle), new NativeSubmission());
        queues.put(queueHandle, queue);
        return queue;
    }
}
