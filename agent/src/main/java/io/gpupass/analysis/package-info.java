/**
 * Turns recordings into output. {@code read} opens a recording, and each other sub-package writes one larger output.
 * This package adds a device up and writes the trace, and holds the formatting that all share.
 * Only the command line's thread enters.
 */
@NullMarked
package io.gpupass.analysis;

import org.jspecify.annotations.NullMarked;
