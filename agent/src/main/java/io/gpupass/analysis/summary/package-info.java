/** Writes a summary and its findings as text, JSON or CSV. Only the command line's thread enters. */
@NullMarked
package io.gpupass.analysis.summary;

import org.jspecify.annotations.NullMarked;
