package io.gpupass.model;

/**
 * The device's clock read {@code tick} when {@link System#nanoTime()} was {@code nanos}, give or take {@code errorNs}.
 */
public record ClockReading(long tick, long nanos, long errorNs) {}
