/** Reads a recording, in memory that does not grow with its length. Only the command line's thread enters. */
@NullMarked
package io.gpupass.analysis.read;

import org.jspecify.annotations.NullMarked;
