/**
 * Pure arithmetic: ticks to spans, windows and immutable reports, and the types through which frames arrive.
 *
 * <p>Host threads enter only {@link io.gpupass.frames.FrameRing} and {@link io.gpupass.model.RawFrame}. The rest runs
 * on the timing thread, or in the command line.
 */
@NullMarked
package io.gpupass.timing;

import org.jspecify.annotations.NullMarked;
