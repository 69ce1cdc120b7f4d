/**
 * Writes a recording as one HTML page. Its scripts and styles are resources of this package. Only the command line's
 * thread enters.
 */
@NullMarked
package io.gpupass.analysis.page;

import org.jspecify.annotations.NullMarked;
