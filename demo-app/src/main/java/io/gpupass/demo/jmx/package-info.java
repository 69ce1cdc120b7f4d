/** Reads the agent's MXBean with the JDK alone, and none of the agent's classes. Any thread. */
@NullMarked
package io.gpupass.demo.jmx;

import org.jspecify.annotations.NullMarked;
