/**
 * Follows the host's command buffers while they are recorded, and writes timestamps into them.
 *
 * <p>Recording threads enter {@link io.gpupass.vulkan.record.TrackedBuffer}, and share no lock on its common path.
 * Submitting threads read the finished {@link io.gpupass.vulkan.record.Recording}.
 */
@NullMarked
package io.gpupass.vulkan.record;

import org.jspecify.annotations.NullMarked;
