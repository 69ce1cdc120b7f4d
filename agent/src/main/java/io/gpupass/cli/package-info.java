/** The commands of {@code java -jar gpupass.jar}. They run on its main thread, never in a timed program. */
@NullMarked
package io.gpupass.cli;

import org.jspecify.annotations.NullMarked;
