/**
 * Follows the host's submits: names the passes, assigns them to a frame, and arranges for their results to be read.
 *
 * <p>Submitting threads enter {@link io.gpupass.vulkan.submit.Queues}, whose lock is never held during a call of the
 * host's. The timing thread takes that lock while the host is idle, and so do waits and flushes.
 */
@NullMarked
package io.gpupass.vulkan.submit;

import org.jspecify.annotations.NullMarked;
