/**
 * Gets the timestamps of submitted work back from the GPU, without ever waiting for it.
 *
 * <p>Submitting threads and the timing thread enter it, under the device's lock.
 */
@NullMarked
package io.gpupass.vulkan.readback;

import org.jspecify.annotations.NullMarked;
