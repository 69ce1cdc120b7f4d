/**
 * Runs the timing thread, which drains the devices' rings and hands the results to a list of listeners: the log, JMX
 * and Flight Recorder.
 *
 * <p>Host threads enter {@link io.gpupass.publish.Publisher}. {@code gpupass-timing} runs nothing that a user supplied.
 * Appenders run on {@code gpupass-log} and JMX listeners on {@code gpupass-jmx}, each behind a bounded queue, so one
 * that hangs stops only its own output. {@code gpupass-sampler} takes the stacks of a device's render thread.
 */
@NullMarked
package io.gpupass.publish;

import org.jspecify.annotations.NullMarked;
