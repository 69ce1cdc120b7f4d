/**
 * Samples the draws inside passes, for any graphics API: which draws to look at, where to write a timestamp, and what
 * to charge the time to. The host's recording threads enter it.
 */
@NullMarked
package io.gpupass.draws;

import org.jspecify.annotations.NullMarked;
