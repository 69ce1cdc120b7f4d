package io.gpupass.options;

/** The length of a report's window. Exactly one of the two is above zero. */
public record Interval(int frames, long timeNs) {}
