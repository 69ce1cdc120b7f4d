/** Hosts whose draws are sampled. */
@NullMarked
package io.gpupass.it.draws;

import org.jspecify.annotations.NullMarked;
