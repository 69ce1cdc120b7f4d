/**
 * What ends a frame, the readback slots, drops and their causes, and the stop state. It knows no graphics API: each API
 * wing reports its submits here, and their results and the ends of frames go into the device's stream.
 *
 * <p>Host threads enter it under their device's lock. Readers of the MXBean and the timing thread enter only what says so.
 */
@NullMarked
package io.gpupass.frames;

import org.jspecify.annotations.NullMarked;
