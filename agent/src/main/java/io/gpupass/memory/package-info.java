/**
 * GPU memory by the Java stack that asked for it, for any graphics API. Host threads enter through {@link
 * io.gpupass.memory.Handles}, and the timing thread reads the sums and judges their growth.
 */
@NullMarked
package io.gpupass.memory;

import org.jspecify.annotations.NullMarked;
