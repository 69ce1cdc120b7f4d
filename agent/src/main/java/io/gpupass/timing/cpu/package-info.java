/**
 * Divides the render thread's time by Java stack, from samples. The timing thread adds them, and any thread may read
 * their sums.
 */
@NullMarked
package io.gpupass.timing.cpu;

import org.jspecify.annotations.NullMarked;
