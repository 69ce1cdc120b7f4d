/**
 * What ends a frame, the readback slots, drops and their causes, and the stop state. It knows no graphics API: each API
 * wing reports its work here, and the finished frames leave through the {@link io.gpupass.frames.FrameRing}.
 *
 * <p>Host threads enter it under their device's lock. The timing thread empties the ring.
 */
@NullMarked
package io.gpupass.frames;

import org.jspecify.annotations.NullMarked;
