/**
 * Writes a recording as a flame graph, which async-profiler's converter draws. Only the command line's thread enters.
 */
@NullMarked
package io.gpupass.analysis.flame;

import org.jspecify.annotations.NullMarked;
