/** Adds up a whole recording, and writes the totals as a table, JSON or CSV. Only the command line's thread enters. */
@NullMarked
package io.gpupass.analysis.summary;

import org.jspecify.annotations.NullMarked;
