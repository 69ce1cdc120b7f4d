package io.gpupass.frames.edges;

/**
 * Asks for the results of everything that was submitted before an instant of {@link System#nanoTime()}.
 *
 * @param wholeFrames true if the frames of that work must have ended too; a measurement does without
 */
public record Flush(long beforeNanos, boolean wholeFrames) {}
