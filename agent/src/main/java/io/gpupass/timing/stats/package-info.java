/**
 * Adds frames up into reports. The timing thread and the command line enter it.
 */
@NullMarked
package io.gpupass.timing.stats;

import org.jspecify.annotations.NullMarked;
