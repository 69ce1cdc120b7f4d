/**
 * Runs the timing thread, which drains the devices' streams and hands the results to the log, JMX and Flight Recorder.
 *
 * <p>Host threads enter {@link io.gpupass.publish.state.State}. {@code gpupass-timing} runs nothing that a user
 * supplied, and never waits for a disk. Appenders run on {@code gpupass-log} and JMX listeners on {@code gpupass-jmx},
 * each behind a bounded queue, so one that hangs stops only its own output. {@code gpupass-sampler} takes the stacks of
 * a device's render thread.
 */
@NullMarked
package io.gpupass.publish;

import org.jspecify.annotations.NullMarked;
