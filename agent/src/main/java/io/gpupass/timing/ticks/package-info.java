/**
 * Checks a frame's timestamps and turns them into times. The timing thread enters it, and so does a thread that ends a
 * measurement, each with objects of its own.
 */
@NullMarked
package io.gpupass.timing.ticks;

import org.jspecify.annotations.NullMarked;
