/** Compares two recordings, and decides which passes have become slower. Only the command line's thread enters. */
@NullMarked
package io.gpupass.analysis.compare;

import org.jspecify.annotations.NullMarked;
