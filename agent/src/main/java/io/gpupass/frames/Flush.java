package io.gpupass.frames;

/**
 * Asks for the results of work that was submitted before an instant of {@link System#nanoTime()}.
 *
 * @param wholeFrames true if all earlier work is wanted, and its frames must have ended too
 * @param sinceNanos otherwise, the begin of the measurement whose work is wanted
 */
public record Flush(long sinceNanos, long beforeNanos, boolean wholeFrames) {
    public static Flush ofFrames(long beforeNanos) {
        return new Flush(0, beforeNanos, true);
    }

    public static Flush ofMeasurement(long sinceNanos, long beforeNanos) {
        return new Flush(sinceNanos, beforeNanos, false);
    }

    public boolean covers(long submitNanos) {
        return submitNanos - beforeNanos < 0 && (wholeFrames || submitNanos - sinceNanos >= 0);
    }
}
