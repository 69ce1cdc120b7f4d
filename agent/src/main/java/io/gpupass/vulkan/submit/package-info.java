/**
 * Follows the host's submits: names the passes, and gets their timestamps back from the GPU without ever waiting for it.
 *
 * <p>Submitting threads enter {@link io.gpupass.vulkan.submit.Queues}, whose lock is never held during a call of the
 * host's. The timing thread takes that lock while the host is idle, and so do waits and flushes.
 */
@NullMarked
package io.gpupass.vulkan.submit;

import org.jspecify.annotations.NullMarked;
