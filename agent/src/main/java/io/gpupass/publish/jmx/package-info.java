/**
 * The MXBean. Its readers enter on their own threads; listeners run on {@code gpupass-jmx}.
 */
@NullMarked
package io.gpupass.publish.jmx;

import org.jspecify.annotations.NullMarked;
