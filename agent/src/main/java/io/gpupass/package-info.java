/** The one class that wires the packages together. The thread that starts the agent enters it. */
@NullMarked
package io.gpupass;

import org.jspecify.annotations.NullMarked;
