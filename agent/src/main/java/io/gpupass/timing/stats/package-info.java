/**
 * Adds frames up into reports. The timing thread and the command line write; readers of the MXBean work on copies.
 */
@NullMarked
package io.gpupass.timing.stats;

import org.jspecify.annotations.NullMarked;
