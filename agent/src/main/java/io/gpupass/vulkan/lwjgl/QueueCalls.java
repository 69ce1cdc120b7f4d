package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.boot.Hook;
import io.gpupass.frames.Signals;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.submit.Queues;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkBindSparseInfo;
import org.lwjgl.vulkan.VkPresentInfoKHR;
import org.lwjgl.vulkan.VkQueue;

/** Decodes the calls on a queue. */
final class QueueCalls {
    private QueueCalls() {}

    /** Returns the address of the batches to submit, or zero if the submit is not followed. */
    static long submitting(HostDevices devices, Call call, VkQueue queue, long count, long submits) {
        HostDevice device = devices.of(queue.getDevice());
        if (device == null || count <= 0 || submits == 0) {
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
            scratch.submitting.set(followed);
        }
    }

    static void after(HostDevice device, Call call, long queue, long a, long b, long token, int result) {
        Queues queues = device.capture().queues;
        NativeSubmission scratch = device.queue(queue);
        if (call.isReplaceable() && token != 0) {
            try {
                queues.submitted(queue, result == VK10.VK_SUCCESS);
            } finally {
                scratch.submitting.set(false);
            }
        }
        if (result == Hook.THROWN) {
            return;
        }
        switch (call) {
            case SUBMIT, SUBMIT_2 -> {
                if (device.memory() != null && result == VK10.VK_SUCCESS) {
                    device.memory().readBudgetIfDue();
                }
            }
            case PRESENT -> presented(queues, scratch, a);
            case BEGIN_QUEUE_LABEL -> queues.beginLabel(queue, BufferCalls.labelText(a));
            case END_QUEUE_LABEL -> queues.endLabel(queue);
            case BIND_SPARSE -> {
                for (long i = 0; result == VK10.VK_SUCCESS && i < a; i++) {
                    queues.presented(scratch.swapchains, 0, Native.mark(b + i * VkBindSparseInfo.SIZEOF), Signals.NONE);
                }
            }
            default -> {}
        }
    }

    private static void presented(Queues queues, NativeSubmission scratch, long info) {
        int count = intAt(info, VkPresentInfoKHR.SWAPCHAINCOUNT);
        if (scratch.swapchains.length < count) {
            scratch.swapchains = new long[count];
        }
        for (int i = 0; i < count; i++) {
            scratch.swapchains[i] = Native.element(longAt(info, VkPresentInfoKHR.PSWAPCHAINS), i);
        }
        long shown = Signals.NONE;
        for (int i = 0; i < intAt(info, VkPresentInfoKHR.WAITSEMAPHORECOUNT); i++) {
            shown = Math.max(shown, queues.shownBy(Native.element(longAt(info, VkPresentInfoKHR.PWAITSEMAPHORES), i)));
        }
        queues.presented(scratch.swapchains, count, Native.mark(info), shown);
    }
}
