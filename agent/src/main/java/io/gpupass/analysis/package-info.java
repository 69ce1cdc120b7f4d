/**
 * Reads a recording, in memory that does not grow with its length, and writes a summary, a comparison, a trace or a
 * page. Only the command line's thread enters.
 */
@NullMarked
package io.gpupass.analysis;

import org.jspecify.annotations.NullMarked;
