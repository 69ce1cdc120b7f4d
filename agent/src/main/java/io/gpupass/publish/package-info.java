/**
 * Gets reports out: the log lines and the MXBean.
 *
 * <p>Host threads enter {@link io.gpupass.publish.Publisher}, and the MXBean when they read it. {@code gpupass-timing}
 * drains the rings and runs nothing that a user supplied. Appenders run on {@code gpupass-log} and JMX listeners on
 * {@code gpupass-jmx}, each behind a bounded queue, so one that hangs stops only its own output.
 */
@NullMarked
package io.gpupass.publish;

import org.jspecify.annotations.NullMarked;
