/** Writes a recording as Chrome's trace-event JSON. Only the command line's thread enters. */
@NullMarked
package io.gpupass.analysis.trace;

import org.jspecify.annotations.NullMarked;
