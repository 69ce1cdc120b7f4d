/** Runs the built demo and the two scripts as a user does. Only test threads enter. */
@NullMarked
package io.gpupass.it.demo;

import org.jspecify.annotations.NullMarked;
