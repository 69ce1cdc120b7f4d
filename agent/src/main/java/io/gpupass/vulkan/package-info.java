/**
 * Writes timestamps into the host's command buffers and gets them back: recordings, query leases, readback slots and
 * frame ends. It reaches Vulkan through {@link io.gpupass.vulkan.Gpu} alone.
 *
 * <p>Recording threads enter {@link io.gpupass.vulkan.TrackedBuffer} and share no lock on its common path. Submitting
 * threads enter {@link io.gpupass.vulkan.Queues}, whose lock is never held during a call of the host's. The timing
 * thread takes that lock only while the host is idle.
 */
@NullMarked
package io.gpupass.vulkan;

import org.jspecify.annotations.NullMarked;
