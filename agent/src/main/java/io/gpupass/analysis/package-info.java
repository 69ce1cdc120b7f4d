/**
 * Turns recordings into output. {@code read} opens a recording, and each other sub-package writes one kind of output.
 * This package holds the formatting that they share. Only the command line's thread enters.
 */
@NullMarked
package io.gpupass.analysis;

import org.jspecify.annotations.NullMarked;
