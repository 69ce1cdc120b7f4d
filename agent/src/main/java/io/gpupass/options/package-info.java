/** Reads the agent's arguments and variables. The thread that starts the agent enters it once. */
@NullMarked
package io.gpupass.options;

import org.jspecify.annotations.NullMarked;
