/** Host programs for the tests of recording and of the command line. Their main thread does all the work. */
@NullMarked
package io.gpupass.it.cli;

import org.jspecify.annotations.NullMarked;
