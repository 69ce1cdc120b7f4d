/**
 * Flight Recorder events, and the file of {@code record=}.
 *
 * <p>The timing thread enters {@link io.gpupass.publish.jfr.JfrSink} and a {@link
 * io.gpupass.publish.jfr.DeviceRecorder} for each device, and only queues. One thread of this package
 * commits the events. Flight Recorder's own threads enter the chunk hook and save the file.
 */
@NullMarked
package io.gpupass.publish.jfr;

import org.jspecify.annotations.NullMarked;
