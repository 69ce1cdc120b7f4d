package io.gpupass.vulkan.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.frames.Blocking;
import io.gpupass.frames.Signals;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.submit.Queues;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkQueue;

/** Decodes the calls on a queue. */
final class QueueCalls {
    private QueueCalls() {}

    /**
     * Returns the address of the batches to submit, or zero if the submit is not followed. For a present it returns the
     * time.
     */
    static long before(HostDevice device, Call call, @Nullable VkQueue queue, long count, long submits) {
        if (call == Call.PRESENT) {
            return System.nanoTime();
        }
        if (queue == null || count <= 0 || submits == 0) {
            return 0;
        }
        NativeSubmission scratch = device.queue(queue.address());
        if (!scratch.submitting.compareAndSet(false, true)) {
            return 0;
        }
        boolean followed = false;
        try {
            scratch.wrap(call == Call.SUBMIT_2, (int) count, submits);
            followed = device.capture().queues.submitting(queue.address(), scratch);
            return followed ? scratch.address() : 0;
        } finally {
            if (!followed) {
                scratch.submitting.set(false);
            }
        }
    }

    static void after(HostDevice device, Call call, @Nullable VkQueue queue, long a, long b, long token, int result) {
        if (queue == null) {
            return;
        }
        Queues queues = device.capture().queues;
        if (call.isReplaceable()) {
            if (token != 0) {
                try {
                    queues.submitted(queue.address(), queue, result == VK10.VK_SUCCESS);
                } finally {
                    device.queue(queue.address()).submitting.set(false);
                }
            }
            return;
        }
        if (result == Hook.THROWN) {
            return;
        }
        switch (call) {
            case PRESENT -> presented(queues, device.queue(queue.address()), a, token);
            case BEGIN_QUEUE_LABEL -> queues.beginLabel(queue.address(), BufferCalls.labelText(a));
            case END_QUEUE_LABEL -> queues.endLabel(queue.address());
            case BIND_SPARSE -> {
                long[] none = device.queue(queue.address()).swapchains;
                for (long i = 0; result == VK10.VK_SUCCESS && i < a; i++) {
                    queues.presented(none, 0, Native.mark(b + i * Layout.BIND_SPARSE_INFO__SIZEOF), Signals.NONE);
                }
            }
            default -> throw new IllegalArgumentException(call.name());
        }
    }

    private static void presented(Queues queues, NativeSubmission scratch, long info, long startNanos) {
        if (startNanos != 0) {
            queues.blocked(Blocking.PRESENT, System.nanoTime() - startNanos);
        }
        int count = Native.intAt(info, Layout.PRESENT_INFO_KHR__SWAPCHAIN_COUNT);
        if (scratch.swapchains.length < count) {
            scratch.swapchains = new long[count];
        }

        for (int i = 0; i < count; i++) {
            scratch.swapchains[i] = Native.element(Native.longAt(info, Layout.PRESENT_INFO_KHR__P_SWAPCHAINS), i);
        }
        long shown = Signals.NONE;
        long semaphores = Native.longAt(info, Layout.PRESENT_INFO_KHR__P_WAIT_SEMAPHORES);
        for (int i = 0; i < Native.intAt(info, Layout.PRESENT_INFO_KHR__WAIT_SEMAPHORE_COUNT); i++) {
            shown = Math.max(shown, queues.shownBy(Native.element(semaphores, i)));
        }
        queues.presented(scratch.swapchains, count, Native.mark(info), shown);
    }
}
