/**
 * Turns samples of draws into shares of their passes. The timing thread adds samples, and any thread may read.
 */
@NullMarked
package io.gpupass.timing.draws;

import org.jspecify.annotations.NullMarked;
