/**
 * Checks a frame's timestamps and turns them into times. Only the timing thread enters it.
 */
@NullMarked
package io.gpupass.timing.ticks;

import org.jspecify.annotations.NullMarked;
