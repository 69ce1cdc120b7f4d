/**
 * Finds frames that take far longer than usual, and their cause. Only the timing thread enters it.
 */
@NullMarked
package io.gpupass.timing.hitch;

import org.jspecify.annotations.NullMarked;
