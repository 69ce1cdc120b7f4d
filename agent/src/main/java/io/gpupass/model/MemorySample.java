package io.gpupass.model;

/** The program's GPU memory at the end of a frame. It holds until the next sample. The peak is the highest so far. */
public record MemorySample(long frame, long liveBytes, long hostBytes, long peakBytes, long liveObjects) {}
