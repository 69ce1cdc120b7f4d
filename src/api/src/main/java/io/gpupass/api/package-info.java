/**
 * Reads the GPU times that the gpupass agent measures, in this JVM or another. Start at {@link io.gpupass.api.GpuPass}.
 * Any thread may call, and all results are immutable. A program can ship with this library and run without the agent.
 */
@NullMarked
package io.gpupass.api;

import org.jspecify.annotations.NullMarked;
