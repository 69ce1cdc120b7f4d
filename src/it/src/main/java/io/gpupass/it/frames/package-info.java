/** Hosts whose frames are hard to find, and hosts that draw their own edges through the MXBean. */
@NullMarked
package io.gpupass.it.frames;

import org.jspecify.annotations.NullMarked;
