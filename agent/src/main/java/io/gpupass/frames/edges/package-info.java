/**
 * What cuts through a device's work regardless of its frames: resets, flushes, measurements and the program's own frame
 * ends. Host threads, readers of the MXBean and the timing thread all enter it, and nothing here waits.
 */
@NullMarked
package io.gpupass.frames.edges;

import org.jspecify.annotations.NullMarked;
