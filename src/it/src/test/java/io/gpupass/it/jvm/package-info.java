/** The built jar in unusual JVMs, beside other libraries and agents, and on a driver that fails. */
@NullMarked
package io.gpupass.it.jvm;

import org.jspecify.annotations.NullMarked;
