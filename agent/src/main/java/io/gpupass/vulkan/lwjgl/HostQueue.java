package io.gpupass.vulkan.lwjgl;

import java.util.concurrent.atomic.AtomicBoolean;

/** Scratch space for the calls on one queue. */
final class HostQueue {
    final NativeSubmission submission = new NativeSubmission();

    /** Taken for the length of a submit. Vulkan forbids two at once on most queues, but a host may do it anyway. */
    final AtomicBoolean submitting = new AtomicBoolean();

    long[] swapchains = new long[1];
}
