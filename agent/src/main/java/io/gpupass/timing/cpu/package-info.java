/**
 * Divides the render thread's time by Java stack, from samples. The timing thread adds them, and any thread may read
 * the {@link io.gpupass.timing.cpu.CpuLedger}.
 */
@NullMarked
package io.gpupass.timing.cpu;

import org.jspecify.annotations.NullMarked;
