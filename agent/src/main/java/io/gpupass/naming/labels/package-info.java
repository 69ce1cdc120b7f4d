/**
 * Debug labels and the paths that nested ones form. Recording and submitting threads enter it.
 */
@NullMarked
package io.gpupass.naming.labels;

import org.jspecify.annotations.NullMarked;
