/** Forks JVMs and reads what they print. Start at {@code Fork}. Only test threads enter. */
@NullMarked
package io.gpupass.it.harness;

import org.jspecify.annotations.NullMarked;
