package io.gpupass.bench.worker;

import java.io.Serializable;

/**
 * One turn's means for a frame.
 *
 * @param busyNs the wall time that the program's threads together spent recording, submitting and reading timestamps
 * @param cpuNs the same by those threads' CPU clocks
 * @param bytes allocated on those threads
 */
public record Sample(long frames, double frameNs, double busyNs, double cpuNs, double bytes) implements Serializable {}
