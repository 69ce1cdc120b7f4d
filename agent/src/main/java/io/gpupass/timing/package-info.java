/**
 * Turns a device's ticks into frames, windows, reports and hitches. It is arithmetic only, and knows no graphics API.
 *
 * <p>It runs on the timing thread, or in the command line. Readers of the MXBean enter only {@link
 * io.gpupass.timing.stats.Ledger} and {@link io.gpupass.timing.MeasuredWork}.
 */
@NullMarked
package io.gpupass.timing;

import org.jspecify.annotations.NullMarked;
