/**
 * Adds frames up into reports. The timing thread and the command line write; readers of the MXBean get snapshots.
 */
@NullMarked
package io.gpupass.timing.stats;

import org.jspecify.annotations.NullMarked;
