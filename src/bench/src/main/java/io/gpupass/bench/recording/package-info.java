/** How long the command line takes over a long recording. Only the main thread enters, and no GPU is needed. */
@NullMarked
package io.gpupass.bench.recording;

import org.jspecify.annotations.NullMarked;
